import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MUTUAL_GROUPS } from '../../testing/source.js';
import { NO_INPUTS } from '../sharing/index.js';
import * as w from './index.js';

const inputsWith = (files) => ({ ...NO_INPUTS, files: new Map(Object.entries(files)) });
const snapshotOf = (bench) => w.createLiveHost().take({ ...bench, changed: [...bench.files], removed: [] });
const textsOf = ({ files }) => JSON.stringify([...files].sort());
const stepWith = (file, start, text) => ({ title: 'Edit', cuts: [], edits: [{ file, start, end: start, text }] });

const path = fc.constantFrom('main.tf', 'b.tf', 'dev/main.tf');
const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '🪢'), maxLength: 6 });
const action = fc.oneof(
  fc.tuple(fc.constant('type'), path, text, fc.constantFrom('starts', 'replaces')),
  fc.tuple(fc.constant('add'), path),
  fc.tuple(fc.constant('rename'), path, path),
  fc.tuple(fc.constant('delete'), path),
  fc.tuple(fc.constant('open'), fc.dictionary(path, text, { minKeys: 1 })),
  fc.tuple(fc.constant('root'), fc.constantFrom('.', 'dev')),
  fc.tuple(fc.constantFrom('askFix', 'askApply'), path),
  fc.tuple(fc.constant('reply'), fc.nat(5)),
  fc.tuple(fc.constantFrom('undo', 'redo', 'reload')),
);

/** A reply is made for the workbench of the moment, and delivered whenever `reply` comes up. */
function act(bench, replies, [name, a, b, c]) {
  const shown = w.simulatedFiles(bench);
  const later = (deliver, steps) => replies.push({ deliver, offer: { revision: bench.revision, steps }, shown });
  if (name === 'type') return w.typeText(bench, a, b, c);
  if (name === 'add') return bench.files.has(a) ? bench : w.addFiles(bench, new Map([[a, '']]));
  if (name === 'rename') return w.renameFile(bench, a, b);
  if (name === 'delete') return w.deleteFile(bench, a);
  if (name === 'open') return w.openWorkspace(bench, w.workspaceFrom(inputsWith(a), 'files'));
  if (name === 'root') return w.choose(bench, { root: a });
  if (name === 'undo' || name === 'redo') return w[name](bench);
  if (name === 'reload') {
    replies.length = 0;
    return w.fromDraftText(w.toDraftText(bench), 'It').bench;
  }
  if (name === 'askFix') later(w.simulate, [stepWith(a, shown.get(a)?.length ?? 0, 'x')]);
  if (name === 'askApply') later(w.applySimulation, bench.simulation);
  const reply = name === 'reply' && replies.at(-1 - (a % (replies.length || 1)));
  if (!reply) return bench;
  const next = reply.deliver(bench, reply.offer);
  if (next !== bench) expect(textsOf({ files: shown })).toBe(textsOf({ files: reply.shown }));
  return next;
}

test('Undo leads back through every text, Redo forth, and no edit reaches a text that it was not made for', () => {
  const property = fc.property(fc.array(action, { maxLength: 40, size: 'max' }), (actions) => {
    let bench = w.createWorkbench(inputsWith({ 'main.tf': 'first' }));
    const [replies, trail] = [[], [textsOf(bench)]];
    for (const each of actions) {
      const next = act(bench, replies, each);
      if (textsOf(next) !== textsOf(bench)) expect(next.past.length).not.toBe(bench.past.length);
      if (next.past.length > bench.past.length) trail.push(textsOf(next));
      if (next.past.length < bench.past.length) trail.pop();
      bench = next;
      expect(textsOf(bench)).toBe(trail.at(-1));
    }
    const seen = [textsOf(bench)];
    const end = textsOf({ files: w.simulatedFiles(bench) });
    let undone = 0;
    for (let kind; (kind = w.lastAction(bench)); undone++) {
      bench = w.undo(bench);
      if (kind !== 'simulate') seen.unshift(textsOf(bench));
    }
    expect(seen).toEqual(trail);
    while (undone--) bench = w.redo(bench);
    expect(textsOf({ files: w.simulatedFiles(bench) })).toBe(end);
  });
  fc.assert(property, { seed: 8, numRuns: 400 });
});

test('keys that follow each other are one step', () => {
  let bench = w.typeText(w.createWorkbench(), 'main.tf', 'pasted', 'replaces');
  for (const typed of ['pasted 1', 'pasted 12']) bench = w.typeText(bench, 'main.tf', typed, 'continues');
  expect(w.undo(bench).files.get('main.tf')).toBe('pasted');
});

test('a patch holds the applied fix and what came after it, and no error text', async () => {
  let bench = w.typeText(w.createWorkbench(), 'main.tf', MUTUAL_GROUPS, 'replaces');
  bench = w.simulate(bench, await w.offerAll(await snapshotOf(bench), {}));
  bench = w.applySimulation(bench, await snapshotOf(bench));
  bench = w.addErrorText(w.typeText(bench, 'more.tf', '# more'), 'Error: Cycle: a.b, a.c');
  expect(w.changedFiles(w.patchBase(bench), bench.files)).toEqual([
    { path: 'main.tf', before: MUTUAL_GROUPS, after: expect.stringContaining('ingress_rule') },
    { path: 'more.tf', before: undefined, after: '# more' },
  ]);
  expect(bench.applied[0].migration.steps).not.toEqual([]);
});
