import { expect, test } from 'vitest';
import { NO_INPUTS } from '../sharing/index.js';
import {
  conflictsWith,
  createWorkbench,
  followDisk,
  redo,
  settleConflicts,
  simulate,
  typeText,
  undo,
} from './index.js';

const diskWith = (files) => new Map(Object.entries(files));
const served = (files) => createWorkbench({ ...NO_INPUTS, files: diskWith(files) }, 'disk');
const LINES = 'locals {\n  a = 1\n  b = 2\n}\n';

test('a change on disk is followed, except where it would overwrite typed text', () => {
  const disk = diskWith({ 'a.tf': 'disk a', 'b.tf': 'disk b' });
  const bench = followDisk(typeText(served({ 'a.tf': 'a', 'b.tf': 'b' }), 'a.tf', 'typed'), disk);
  expect([...bench.files.values()]).toEqual(['typed', 'disk b']);
  expect(conflictsWith(bench, disk)).toEqual([{ path: 'a.tf', mine: 'typed', theirs: 'disk a' }]);
});

test('typed text that gave way comes back by Undo, however often the disk has changed since', () => {
  const typed = typeText(served({ 'a.tf': 'a' }), 'a.tf', 'typed');
  let bench = settleConflicts(typed, diskWith({ 'a.tf': 'first' }), 'disk');
  for (const text of ['second', 'the third']) bench = followDisk(bench, diskWith({ 'a.tf': text }));
  expect([bench, undo(bench)].map(({ files }) => files.get('a.tf'))).toEqual(['the third', 'typed']);
});

test('an edit on disk that was saved over comes back by Undo', () => {
  const typed = typeText(served({ 'a.tf': 'a' }), 'a.tf', 'typed');
  const kept = settleConflicts(typed, diskWith({ 'a.tf': 'edited on disk' }), 'page');
  const saved = followDisk(kept, diskWith({ 'a.tf': 'typed' }));
  expect([saved, undo(saved)].map(({ files }) => files.get('a.tf'))).toEqual(['typed', 'edited on disk']);
});

test('a conflict tells a rename from a deletion, and kept text follows the rename', () => {
  const mine = `${LINES}# typed\n`;
  const typed = typeText(served({ 'a.tf': LINES }), 'a.tf', mine);
  expect(conflictsWith(typed, diskWith({ 'other.tf': 'variable "x" {}' }))).toEqual([{ path: 'a.tf', mine }]);

  const disk = diskWith({ 'b.tf': LINES });
  const bench = followDisk(typed, disk);
  expect(conflictsWith(bench, disk)).toEqual([{ path: 'a.tf', mine, theirs: LINES, renamedTo: 'b.tf' }]);
  expect([...settleConflicts(bench, disk, 'page').files]).toEqual([['b.tf', mine]]);
});

test('saved text that an editor writes over comes back by Undo, and no other file does', () => {
  const typed = typeText(served({ 'a.tf': 'a', 'b.tf': 'b' }), 'a.tf', 'typed');
  const saved = followDisk(typed, diskWith({ 'a.tf': 'typed', 'b.tf': 'b' }));
  const restored = undo(followDisk(saved, diskWith({ 'a.tf': 'stale', 'b.tf': 'new b' })));
  expect([...restored.files.values()]).toEqual(['typed', 'new b']);
  expect([...undo(restored).files.values()]).toEqual(['a', 'new b']);
});

test('Redo does not write over a later edit on disk', () => {
  const undone = undo(typeText(served({ 'a.tf': 'a' }), 'a.tf', 'typed'));
  expect(redo(followDisk(undone, diskWith({ 'a.tf': 'edited' }))).files.get('a.tf')).toBe('edited');
});

test('a simulation outlives a change to another file, and Undo restores it after a change to its own', () => {
  const steps = [{ title: 'A fix', cuts: [], edits: [{ file: 'a.tf', start: 0, end: 1, text: 'fixed' }] }];
  const simulating = simulate(served({ 'a.tf': 'a', 'b.tf': 'b' }), { revision: 0, steps });
  const kept = followDisk(simulating, diskWith({ 'a.tf': 'a', 'b.tf': 'new b' }));
  const ended = followDisk(kept, diskWith({ 'a.tf': 'new a', 'b.tf': 'newer b' }));
  expect([kept, ended, undo(ended)].map(({ simulation }) => simulation)).toEqual([steps, [], steps]);
  expect([...undo(ended).files.values()]).toEqual(['a', 'newer b']);
});
