import { expect, test } from 'vitest';
import { CYCLE, LOG, PRINTED, VALUE } from '../../testing/printed.js';
import { filesOf } from '../../testing/source.js';
import { NO_INPUTS } from '../sharing/index.js';
import * as w from './index.js';

const MINE = 'locals {\n  a = 1\n}\n';
const VALUES = `a = "${VALUE}"\n`;
const opened = (bench, source, choices = {}) =>
  w.openWorkspace(bench, w.workspaceFrom({ ...NO_INPUTS, files: filesOf(source), ...choices }, 'files'));
const reloaded = (text) => w.fromDraftText(text, 'It').bench;
const lastingText = (bench) => w.toDraftText(w.withoutVariableFiles(bench));

function everyText(bench) {
  const texts = [];
  for (let at = bench; texts.length <= bench.past.length; at = w.undo(at)) texts.push(Object.fromEntries(at.files));
  return texts;
}

test.each([...Object.entries(PRINTED), ['a log', LOG]])(
  '%s is in no step when it is typed, nor once it is deleted',
  (_, text) => {
    let bench = w.typeText(w.createWorkbench(), 'main.tf', MINE, 'replaces');
    const checked = new WeakSet();
    for (let length = 1; length <= text.length; length++) {
      bench = w.typeText(bench, 'main.tf', MINE + text.slice(0, length));
      w.toDraftText(bench, checked);
    }
    const deleted = w.typeText(bench, 'main.tf', '# gone');
    for (const each of [bench, deleted, w.undo(deleted), opened(bench, 'locals {}')]) {
      const stored = w.toDraftText(each, checked);
      expect(everyText(reloaded(stored)).at(-2)).toEqual({ 'main.tf': MINE });
      expect(stored + JSON.stringify(everyText(reloaded(stored)))).not.toContain(VALUE.slice(0, 7));
    }
  },
);

test('the log in an older draft opens whole, and is stored again as its cycle', () => {
  const bench = reloaded(JSON.stringify({ version: 3, files: [['log.txt', LOG]], replace: [], simulation: [] }));
  expect(bench.files.get('log.txt')).toBe(LOG);
  expect(reloaded(w.toDraftText(bench)).files.get('log.txt')).toBe(CYCLE);
});

test.each([
  ['by its name', 'prod.tfvars', {}, {}],
  ['because it is chosen', 'prod.vars', {}, { varFiles: ['prod.vars'] }],
  ['because the settings name it', 'env/prod', { 'unknot.config.json': '{ "varFile": ["env/prod"] }' }, {}],
])('a file that holds variables %s is in no step of the lasting draft', (_, path, others, choices) => {
  const first = opened(w.createWorkbench(), { 'main.tf': MINE, [path]: VALUES, ...others }, choices);
  const edited = w.typeText(w.typeText(first, path, 'a = 2'), 'main.tf', '# mine');
  const replaced = opened(edited, 'locals {}');
  for (const bench of [first, edited, w.deleteFile(first, path), replaced, w.undo(replaced)])
    expect(lastingText(bench)).not.toMatch(new RegExp(`${VALUE}|a = 2`));
  const back = w.undo(reloaded(lastingText(replaced)));
  expect(everyText(back).map((files) => files['main.tf'])).toEqual(['# mine', MINE]);
  expect(w.missingVariableFiles(back)).toEqual([path]);
  expect(w.changedFiles(back.opened, back.files).map((changed) => changed.path)).toEqual(['main.tf']);
  expect([first, edited, replaced].map((bench) => w.everyEditedVariableFile(bench).length)).toEqual([0, 1, 1]);
});

test('a variable file that is opened again goes back to its place, and a new one is chosen', () => {
  const bench = reloaded(lastingText(opened(w.createWorkbench(), { 'main.tf': MINE, 'env/prod.tfvars': VALUES })));
  const added = w.addVariableFiles(bench, filesOf({ 'prod.tfvars': VALUES, 'dev.tfvars': 'a = 1' }), '.');
  expect([...added.files.keys()]).toEqual(['main.tf', 'env/prod.tfvars', 'dev.tfvars']);
  expect([added.varFiles, w.missingVariableFiles(added), w.everyEditedVariableFile(added)]).toEqual([
    ['dev.tfvars'],
    [],
    [],
  ]);
});
