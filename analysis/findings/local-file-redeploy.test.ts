import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../testing/source.js';

const deploying = (argument) => `
  data "archive_file" "code" { output_path = "code.zip" }
  resource "aws_lambda_function" "app" {
    ${argument}
  }
`;
const HASHED = deploying('source_code_hash = data.archive_file.code.output_base64sha256');

test('notes a hash that reaches a deployed resource, and ignores just that argument', async () => {
  expect(await findingsOf('local-file-redeploy', HASHED)).toMatchObject([
    { severity: 'note', node: 'aws_lambda_function.app' },
  ]);
  const { text, after } = await withFix('ignore-changes', HASHED);
  expect(text).toContain('ignore_changes = [source_code_hash]');
  expect(after.findings).toEqual([]);
});

test('is silent on a path that does not follow the content', async () => {
  expect(await findingsOf('local-file-redeploy', deploying('filename = data.archive_file.code.output_path'))).toEqual(
    [],
  );
});
