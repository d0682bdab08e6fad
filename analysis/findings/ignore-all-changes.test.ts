import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

const ignoring = (what) => `resource "aws_instance" "web" {\n  lifecycle { ignore_changes = ${what} }\n}`;

test('notes ignore_changes = all', async () => {
  expect(await findingsOf('ignore-all-changes', ignoring('all'))).toMatchObject([
    { severity: 'note', location: { line: 2 } },
  ]);
});

test('is silent on a list', async () => {
  expect(await findingsOf('ignore-all-changes', ignoring('[tags]'))).toEqual([]);
});
