import { expect, test } from 'vitest';
import { filesOf } from '../../testing/source.js';
import { NO_INPUTS } from '../sharing/index.js';
import { createWorkbench, pathProblem, renameFile } from './index.js';

const FILES = filesOf({ 'main.tf': '', 'modules/net/main.tf': '' });

test.each([
  ['modules', 'is a folder'],
  ['modules/net', 'is a folder'],
  ['main.tf/more.tf', 'lies below `main.tf`, which is a file'],
  ['main.tf', 'exists already'],
  ['modules/net.tf', undefined],
])('a new file at %s: %s', (path, problem) => expect(pathProblem(FILES, path)).toBe(problem));

test('a file is not renamed to a folder', () => {
  const bench = createWorkbench({ ...NO_INPUTS, files: FILES });
  expect(renameFile(bench, 'main.tf', 'modules')).toBe(bench);
});
