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

test.each([
  ['aws_iam_role', 'id', '', ['safe']],
  ['aws_glue_registry', 'id', '', ['unverified']],
  ['aws_iam_instance_profile', 'id', '', []],
  ['aws_ssm_parameter', 'value', 'value = "a"', ['safe']],
  ['aws_ssm_parameter', 'value', 'value_wo = "a"', []],
  ['aws_ssm_parameter', 'insecure_value', 'value = "a"', []],
])('reading %s.%s from the resource %j is %j', async (type, attribute, written, safeties) => {
  const source = `resource "${type}" "a" {\nname = "a"\n${written}\n}
data "${type}" "a" { name = ${type}.a.name }
resource "terraform_data" "user" { input = data.${type}.a.${attribute} }\n`;
  const [{ fixes }] = await findingsOf('read-back', source);
  expect(fixes.map(({ safety }) => safety)).toEqual(safeties);
});
