import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repositoryWith, shell } from '../testing/git.js';
import { isPinned, namesSeries } from './pinned-source.js';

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

test('a tag with less than a whole version names a series', () => {
  const refs = ['v1', 'v1.2', '1.x', 'v1.2.x', 'vpc/v2', 'v1.2.3', 'v1.2.3-rc1', 'vpc-1.0.0', 'abc1234'];
  expect(refs.filter((ref) => namesSeries({ source: `git::file:///m?ref=${ref}` }))).toEqual(refs.slice(0, 5));
});
