import { expect, test } from 'vitest';
import { folderWith } from '../testing/command.js';
import { openWorkspace } from './workspace.js';

async function textFilesRead(source) {
  const { files } = await openWorkspace(folderWith(source), 'tree', { readsNamedFiles: true });
  return [...files.keys()].filter((path) => path.endsWith('.txt')).sort();
}

test.each([
  ['file("${path.module}/a.txt")', ['shared/a.txt']],
  ['file("${path.root}/a.txt")', ['dev/a.txt', 'prod/a.txt']],
  ['templatefile("a.txt", {})', ['dev/a.txt', 'prod/a.txt']],
  ['fileset(path.root, "*.txt")', ['dev/a.txt', 'prod/a.txt']],
])('%s in a module that two roots reach through another', async (call, expected) => {
  const read = await textFilesRead({
    'dev/main.tf': 'module "m" { source = "../between" }',
    'prod/main.tf': 'module "m" { source = "../between" }',
    'other/main.tf': 'locals {}',
    'between/main.tf': 'module "m" { source = "../shared" }',
    'shared/main.tf': `locals { text = ${call} }`,
    ...Object.fromEntries(['dev', 'prod', 'other', 'between', 'shared'].map((folder) => [`${folder}/a.txt`, folder])),
  });
  expect(read).toEqual(expected);
});

test('a bare path in a root starts in that root', async () => {
  const source = { 'app/main.tf': 'locals { text = file("a.txt") }', 'app/a.txt': 'app', 'a.txt': 'top' };
  expect(await textFilesRead(source)).toEqual(['app/a.txt']);
});
