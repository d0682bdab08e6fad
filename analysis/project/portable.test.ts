import { expect, test } from 'vitest';
import { filesOf } from '../../testing/source.js';
import { createHost } from '../index.js';
import { memorySource, portableFiles, UNHELD_FILES } from './index.js';

async function portableOf(source) {
  const request = { folders: ['.'], isDeep: true };
  return portableFiles(await createHost().open(memorySource(filesOf(source)), request));
}

/** Those that are held, and those that are only named. */
async function textFilesRead(source) {
  const files = await portableOf(source);
  const named = files.get(UNHELD_FILES)?.trim().split('\n') ?? [];
  return [...files.keys(), ...named].filter((path) => path.endsWith('.txt') && path !== UNHELD_FILES).sort();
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

test('a path may be computed, come from any variable file, or stand in a branch that is not taken', async () => {
  const read = await textFilesRead({
    'main.tf': `
      variable "env" { default = "dev" }
      locals {
        chosen = file("\${lower(var.env)}.txt")
        each   = [for name in ["x"] : file("\${name}.txt")]
        off    = false ? file("off.txt") : ""
      }`,
    'prod.auto.tfvars': 'env = "PROD"',
    ...Object.fromEntries(['dev', 'prod', 'x', 'off', 'unnamed'].map((name) => [`${name}.txt`, name])),
  });
  expect(read).toEqual(['off.txt', 'prod.txt', 'x.txt']);
});

test.each([
  ['.env', 'TOKEN=1'],
  ['id_rsa', '-----BEGIN RSA PRIVATE KEY-----'],
  ['db_password.txt', 'dummy'],
  ['kubeconfig', 'users: []'],
  ['aws.ini', 'aws_secret_access_key = DUMMYDUMMYDUMMYDUMMY'],
  ['old.json', '{ "lineage": "1" }'],
  ['code.zip', 'PK\0'],
])('%s is never held, although a function names it', async (path, text) => {
  const files = await portableOf({ 'main.tf': `locals { a = file("${path}") }`, [path]: text });
  expect([...files.keys()]).toEqual(['main.tf']);
});
