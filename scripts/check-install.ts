// Installs the working tree as a user would, from its tarball and from a git URL, and tries each installation.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serveBuilt } from './serve-built.js';

const NOT_SOURCE = /^(\.git|node_modules|dist|cases|test-results)$/;
const LIBRARY_USE = `import { diagnose, type Diagnosis } from 'unknot/analysis';
import { parseHcl } from 'unknot/parser';
const text = 'locals { a = local.a }';
const diagnosis: Diagnosis = await diagnose(new Map([['main.tf', text]]));
console.log(diagnosis.status, parseHcl('main.tf', text).blocks[0]?.type);
`;

const scratch = mkdtempSync(join(tmpdir(), 'unknot-install-'));
const run = (cwd: string, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function tarball(): string {
  run('.', 'npm', 'pack', '--loglevel=error', '--pack-destination', scratch);
  return join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz')) ?? '');
}

function gitUrl(): string {
  const repository = join(scratch, 'repository');
  for (const name of readdirSync('.').filter((each) => !NOT_SOURCE.test(each)))
    cpSync(name, join(repository, name), { recursive: true });
  run(repository, 'git', 'init', '--quiet');
  run(repository, 'git', 'add', '--all');
  run(
    repository,
    'git',
    '-c',
    'user.name=check',
    '-c',
    'user.email=check@example.com',
    'commit',
    '--quiet',
    '-m',
    'Copy',
  );
  return `git+${pathToFileURL(repository).href}`;
}

async function tryInstallation(name: string, source: string): Promise<void> {
  const folder = join(scratch, name);
  mkdirSync(folder);
  run(folder, 'npm', 'install', '--prefix', folder, '--no-audit', '--no-fund', '--loglevel=error', source);
  const command = join(folder, 'node_modules/.bin/unknot');

  writeFileSync(join(folder, 'main.tf'), 'resource "terraform_data" "a" {}\n');
  writeFileSync(join(folder, 'graph.dot'), 'digraph { "a.b" -> "a.c" }\n');
  for (const path of ['.', 'graph.dot']) assert.match(run(folder, command, 'check', path), /No cycles/);

  writeFileSync(join(folder, 'use.mts'), LIBRARY_USE);
  run(folder, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2023', 'use.mts');
  assert.equal(run(folder, process.execPath, 'use.mjs'), '1 cycle locals\n');

  const server = await serveBuilt([], command);
  try {
    const script = /src="([^"]+\.js)"/.exec(await (await fetch(server.url)).text())?.[1];
    assert.ok(script && (await fetch(new URL(script, server.url))).ok, 'the page has its script');
  } finally {
    server.stop();
  }
  console.log(`From the ${name}: the command, the library and the app work.`);
}

try {
  await tryInstallation('tarball', tarball());
  await tryInstallation('git URL', gitUrl());
} finally {
  rmSync(scratch, { recursive: true });
}
