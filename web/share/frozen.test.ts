// What users have stored must open in every later release. Add files for a new format; never change these.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { show } from '../../testing/picking.js';
import { diagnose } from '../../testing/source.js';
import { applyEdits } from '../../analysis/index.js';
import { fromPermalink, fromSavedText, optionsOf } from '../../analysis/sharing/index.js';
import { fromDraftText, undo } from '../../analysis/workbench/index.js';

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

test.each([
  ['permalink', () => fromPermalink(frozen('v2-permalink.txt'))],
  ['saved diagnosis', () => fromSavedText(frozen('v2-diagnosis.unknot.json'), 'It')],
  ['draft', () => fromDraftText(frozen('v2-draft.json'), 'It').bench],
])('a %s of format 2 keeps every part', async (_, open) => {
  const opened = open();
  expect(opened).toMatchObject({
    root: 'plan-outline.json',
    change: ['var.password'],
    varFiles: ['prod.tfvars'],
    selection: { kind: 'node', id: 'terraform_data.service' },
    simulation: [{ title: 'Apply in 2 runs', run: 0 }],
  });
  expect(opened.files.get('prod.tfvars')).toBe('# Größe\r\n');
  const { status, changes } = await diagnose(opened.files, optionsOf(opened));
  expect([status, changes.length]).toEqual(['1 cycle', 4]);
});

test.each([
  ['permalink', () => fromPermalink(frozen('v3-permalink.txt'))],
  ['saved diagnosis', () => fromSavedText(frozen('v3-diagnosis.unknot.json'), 'It')],
  // The draft looks at another root, and has the simulation in its history.
  ['draft', () => undo(fromDraftText(frozen('v3-draft.json'), 'It').bench)],
])('a %s of format 3 keeps every part', async (_, open) => {
  const opened = open();
  expect(opened).toMatchObject({
    root: 'infra/prod',
    folder: 'infra',
    isFragment: false,
    scenario: undefined,
    selection: { kind: 'node', id: 'aws_security_group.api' },
  });
  expect(opened.simulation.map(({ isJoined }) => isJoined)).toEqual([undefined, true]);
  expect(opened.files.get('.unknot/files.txt')).toBe('infra/dev/index.html\n');
  const { base, shown } = await show(opened, undefined, { simulation: opened.simulation });
  expect([base.analysis.options.scenario, base.summary.status, shown.summary.status]).toEqual([
    'steady',
    '2 cycles',
    'No cycles',
  ]);
});

test('JSON in a .tf file of format 1 is still read', async () => {
  const files = [['main.tf', '{ "resource": { "terraform_data": { "a": {} } } }']];
  const stored = JSON.stringify({ version: 1, files, scenario: 'first-apply', replace: [], simulation: [] });
  const { nodes } = await diagnose(fromSavedText(stored, 'It').files);
  expect(nodes.map(({ id }) => id)).toContain('terraform_data.a');
});

test('a transcript of format 1 keeps its errors, its plan and its times', async () => {
  const { files } = fromPermalink(frozen('v3-transcript-permalink.txt'));
  const { reported, changes, timeline } = await diagnose(files);
  expect(reported).toMatchObject([
    { kind: 'apply-failed', address: 'terraform_data.migrate', suspects: ['time_sleep.database'] },
  ]);
  expect([changes.length, timeline.steps.length, timeline.seconds]).toEqual([4, 3, 4]);
});
