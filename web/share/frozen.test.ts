// What users have stored must open in every later release. Add files for a new format; never change these.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdits } from '../../analysis/index.js';
import { fromPermalink, fromSavedText } from '../../analysis/sharing/index.js';

const frozen = (name) => readFileSync(new URL(`frozen/${name}`, import.meta.url), 'utf8');

test.each([
  ['permalink', () => fromPermalink(frozen('v1-permalink.txt'))],
  ['saved diagnosis', () => fromSavedText(frozen('v1-diagnosis.unknot.json'), 'It')],
  ['draft', () => fromSavedText(frozen('v1-draft.json'), 'It')],
])('a %s of format 1 keeps every part', (_, open) => {
  const { files, simulation, ...choices } = open();
  expect([...files.keys()]).toEqual(['dev/main.tf', 'prod/main.tf']);
  expect(files.get('dev/main.tf')).toBe('\uFEFF# Größe\r\nlocals {}\r\n');
  expect(choices).toEqual({
    root: 'prod',
    scenario: 'replace',
    replace: ['aws_security_group.api'],
    selection: { kind: 'node', id: 'aws_security_group.worker' },
  });
  expect(applyEdits(files, simulation[0].edits).get('prod/main.tf')).toContain('"worker_from_api"');
  expect(simulation[1].cuts).toEqual([{ from: 'terraform_data.r0', to: 'terraform_data.r1' }]);
});
