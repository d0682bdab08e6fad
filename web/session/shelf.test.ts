import { expect, test } from 'vitest';
import { NO_INPUTS } from '../../analysis/sharing/index.js';
import { createWorkbench, fromDraftText, openWorkspace } from '../../analysis/workbench/index.js';
import { store } from './shelf.js';

const benchOf = (text) => createWorkbench({ ...NO_INPUTS, files: new Map([['main.tf', text]]) });
const HUGE = benchOf('#'.repeat(7_000_000));

function endlessShelf() {
  const written = [];
  return { written, key: 'draft', storage: () => ({ setItem: (_key, text) => written.push(text) }) };
}

test('files that no browser would store are refused before they are written out', () => {
  const shelf = endlessShelf();
  expect(() => store(shelf, HUGE)).toThrow();
  expect(shelf.written).toEqual([]);
});

test('small files are stored without a history that no browser would store', () => {
  const { text, isWhole } = store(endlessShelf(), openWorkspace(HUGE, benchOf('locals {}')));
  expect(isWhole).toBe(false);
  expect(fromDraftText(text, 'It').bench.files.get('main.tf')).toBe('locals {}');
});
