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
