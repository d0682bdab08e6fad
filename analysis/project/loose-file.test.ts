import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';
import { workspacePath } from './loose-file.js';

test.each([
  ['main.TF', 'locals {}', 'main.tf'],
  ['notes.txt', 'locals {}', 'notes.txt.tf'],
  ['.hidden.tf', 'locals {}', 'hidden.tf'],
  ['main.TF.JSON', '{"locals": {}}', 'main.tf.json'],
  ['main.tf', '{"locals": {}}', 'main.tf'],
  ['graph.dot', 'digraph {}', 'graph.dot'],
])('%s holding %s is read as %s', (path, text, name) => {
  expect(workspacePath(path, text)).toBe(name);
});

test("OpenTofu's language block is accepted", async () => {
  const { status, diagnostics } = await diagnosisOf('language {\n edition = tofu2024\n}\nlocals {}');
  expect([status, diagnostics]).toEqual(['No cycles', []]);
});
