import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

const BUCKET = 'resource "aws_s3_bucket" "b" {}\n';
const WHOLE = { fragment: false };

test('notes a root with no constraint', async () => {
  expect(await findingsOf('provider-version', BUCKET, WHOLE)).toMatchObject([{ severity: 'note' }]);
});

test('is silent on a fragment, and with a constraint', async () => {
  const pinned = `${BUCKET}terraform {\n required_providers {\n aws = { version = "~> 6.0" }\n }\n}`;
  expect(await findingsOf('provider-version', BUCKET)).toEqual([]);
  expect(await findingsOf('provider-version', pinned, WHOLE)).toEqual([]);
});

test('makes a missing alias an error in a whole root, and a warning in a fragment', async () => {
  const source = 'resource "aws_s3_bucket" "b" { provider = aws.west }';
  expect((await findingsOf('provider-version', source, WHOLE))[0].severity).toBe('error');
  expect((await findingsOf('provider-version', source))[0].severity).toBe('warning');
});

test('reads an alias of the provider named null', async () => {
  const [{ message }] = await findingsOf('provider-version', 'resource "null_resource" "a" { provider = null.west }');
  expect(message).toContain('uses `null.west`');
});
