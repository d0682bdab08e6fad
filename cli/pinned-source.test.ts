import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repositoryWith, shell } from '../testing/git.js';
import { isPinned } from './pinned-source.js';

test('the clone tells a tag or a commit from what moves, whatever it is called', () => {
  const folder = repositoryWith('locals {}');
  const commit = shell(
    folder,
    'git tag v1; git tag latest; git branch v2; git branch deadbeef; git rev-parse HEAD',
  ).trim();
  const refs = ['v1', 'v1&depth=1', commit, commit.slice(0, 8), 'main', 'HEAD', 'v2', 'deadbeef', 'latest', 'v9'];
  const pinned = refs.filter((ref) => isPinned({ source: `git::file:///m//sub?ref=${ref}` }, join(folder, '.git')));
  expect(pinned).toEqual(refs.slice(0, 4));
});

test('only an exact version is pinned', () => {
  const versions = ['1.2.3', '= 1.2.3', '1.0.0-rc.1', '~> 1.2.3', '>= 1', '!= 1.0.0', '>= 1, < 2', undefined];
  expect(versions.filter((version) => isPinned({ source: 'x/y/z', version }, ''))).toEqual(versions.slice(0, 3));
});
