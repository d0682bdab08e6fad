// Installs the working tree as a user would, from its tarball, from a git URL and as a pre-commit hook, and tries each.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import which from 'which';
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

/** Takes all that `npm pack` prints for the name, as pre-commit 4.5 does. */
function tarball(): string {
  const name = run('.', 'npm', 'pack', '--loglevel=error', '--pack-destination', scratch).trim();
  assert.match(name, /^unknot-\S+\.tgz$/);
  return join(scratch, name);
}

function commitAll(folder: string): void {
  const author = ['-c', 'user.name=check', '-c', 'user.email=check@example.com'];
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '--all');
  run(folder, 'git', ...author, 'commit', '--quiet', '-m', 'Copy');
}

function copyAsRepository(): string {
  const repository = join(scratch, 'repository');
  for (const name of readdirSync('.').filter((each) => !NOT_SOURCE.test(each)))
    cpSync(name, join(repository, name), { recursive: true });
  commitAll(repository);
  return repository;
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

function tryHook(repository: string): void {
  if (!which.sync('pre-commit', { nothrow: true })) {
    console.log('As a hook: skipped, since `pre-commit` is not on PATH.');
    return;
  }
  const folder = join(scratch, 'hook');
  mkdirSync(folder);
  const env = { ...process.env, PRE_COMMIT_HOME: join(scratch, 'pre-commit') };
  const expectHook = (text: string, status: number, printed: RegExp): void => {
    writeFileSync(join(folder, 'main.tf'), text);
    commitAll(folder);
    const result = spawnSync('pre-commit', ['try-repo', repository, '--all-files', '--verbose', '--color=never'], {
      cwd: folder,
      env,
      encoding: 'utf8',
    });
    assert.match(result.stdout + result.stderr, printed);
    assert.equal(result.status, status);
  };
  expectHook('locals { a = local.a }\n', 1, /^unknot\.+Failed$[^]*^1 cycle/m);
  expectHook('locals { a = 1 }\n', 0, /^unknot\.+Passed$[^]*^No cycles/m);
  console.log(`As a hook of ${run('.', 'pre-commit', '--version').trim()}: a cycle fails, and a clean root passes.`);
}

try {
  const repository = copyAsRepository();
  await tryInstallation('tarball', tarball());
  await tryInstallation('git URL', `git+${pathToFileURL(repository).href}`);
  tryHook(repository);
} finally {
  rmSync(scratch, { recursive: true });
}
