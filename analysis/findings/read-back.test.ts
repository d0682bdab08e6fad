import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../testing/source.js';

const lookingUp = (name) => `
  resource "aws_sqs_queue" "jobs" { name = "jobs" }
  data "aws_sqs_queue" "found" { name = "${name}" }
  output "arn" { value = data.aws_sqs_queue.found.arn }
`;

test('fires on a lookup of a managed object, and reads the resource instead', async () => {
  expect(await findingsOf('read-back', lookingUp('jobs'))).toMatchObject([{ node: 'data.aws_sqs_queue.found' }]);
  const { text, after } = await withFix('read-directly', lookingUp('jobs'));
  expect(text).toContain('value = aws_sqs_queue.jobs.arn');
  expect(after.dataSources).toEqual([]);
});

test('is silent on another object of the type', async () => {
  expect(await findingsOf('read-back', lookingUp('mail'))).toEqual([]);
});

test.each([
  ['aws_route53_zone', 'vpc { vpc_id = "vpc-1" }', '', 0],
  ['aws_route53_zone', 'vpc { vpc_id = "vpc-1" }', 'private_zone = true', 1],
  ['google_compute_network', 'project = "app"', '', 0],
  ['google_compute_network', 'project = "app"', 'project = "app"', 1],
])('a %s with `%s`, looked up with `%s`, gives %i', async (type, own, searched, count) => {
  const source = `resource "${type}" "a" {\nname = "x"\n${own}\n}\ndata "${type}" "a" {\nname = "x"\n${searched}\n}`;
  expect(await findingsOf('read-back', source)).toHaveLength(count);
});
