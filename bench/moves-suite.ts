import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeLargeTree } from './inputs.js';
import { timeSuccess } from './processes.js';
import { record } from './samples.js';
import type { Suite } from './suite.js';

const SIZES = [100, 1000] as const;

/** Each may take `atMost` times a check of the same modules. */
const COMMANDS = [
  { name: 'rename', atMost: 3, args: ['move', 'module.service_1', '--to', 'module.renamed'] },
  {
    name: 'move into a module',
    atMost: 3,
    args: ['move', 'module.service_1', 'module.service_4', '--into', 'module.both'],
  },
  { name: 'move into a root', atMost: 3, args: ['move', 'module.service_0', '--into-root', 'base'] },
  { name: 'split', atMost: 5, args: ['split'] },
  { name: '--since', atMost: 3, args: ['check', '--since', 'HEAD'] },
];

/** Commits the tree, and then edits a default in the module that all others depend on. */
function editOnBranch(tree: string): void {
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.test'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'base']])
    execFileSync('git', args, { cwd: tree, stdio: 'ignore' });
  const file = join(tree, 'modules/service_0/main.tf');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"value-0"', '"edited"'));
}

export const moves: Suite = {
  rows: COMMANDS.flatMap(({ name, atMost }) => [
    { over: `${name} in 100, ms`, under: 'check in 100, ms', atMost },
    { over: `${name} in 1000, ms`, under: `${name} in 100, ms`, atMost: 12 },
  ]),
  prepare({ shared }, scratch) {
    if (!shared) return () => undefined;
    const trees = SIZES.map((size) => ({ size, tree: writeLargeTree(shared, join(scratch, `moves-${size}`), size) }));
    for (const { tree } of trees) editOnBranch(tree);
    return () => {
      for (const { size, tree } of trees)
        for (const { name, args } of [{ name: 'check', args: ['check'] }, ...COMMANDS])
          record(`${name} in ${size}, ms`, timeSuccess(args.toSpliced(1, 0, tree)));
    };
  },
};
