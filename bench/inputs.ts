import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';

/** A missing input leaves out the rows that need it. */
export interface Inputs {
  readonly tree?: string;
  readonly largeTree?: string;
  readonly dot?: string;
  readonly largeDot?: string;
  readonly rounds: number;
}

/** The oracle's own Terraform and Graphviz serve where PATH has none. */
export function findRivals(): void {
  const home = process.env.ORACLE_HOME ?? join(homedir(), '.cache/unknot-oracle');
  process.env.PATH = [process.env.PATH, join(home, 'bin')].join(delimiter);
  process.env.CHECKPOINT_DISABLE = '1';
}

function defaultInputs(shared: string, scratch: string): Omit<Inputs, 'rounds'> {
  if (!existsSync(shared))
    throw new Error('Name an input: --tree DIR, --large-tree DIR, --dot FILE or --large-dot FILE.');
  const [tree, largeTree, largeDot] = [
    join(scratch, '100'),
    join(scratch, '1000'),
    join(scratch, 'platform-x5.plan.dot'),
  ];
  execFileSync(join(shared, 'oracle/large'), [tree, '100']);
  execFileSync(join(shared, 'oracle/large'), [largeTree, '1000']);
  writeFileSync(largeDot, gunzipSync(readFileSync(join(shared, 'graphs/real/platform-x5.plan.dot.gz'))));
  return { tree, largeTree, dot: join(shared, 'graphs/real/platform.plan.dot'), largeDot };
}

export function readInputs(scratch: string): Inputs {
  const path = { type: 'string' } as const;
  const { values } = parseArgs({
    options: {
      shared: path,
      tree: path,
      'large-tree': path,
      dot: path,
      'large-dot': path,
      rounds: { type: 'string', default: '5' },
    },
  });
  const given = { tree: values.tree, largeTree: values['large-tree'], dot: values.dot, largeDot: values['large-dot'] };
  const inputs = Object.values(given).some(Boolean) ? given : defaultInputs(values.shared ?? '../shared', scratch);
  return { ...inputs, rounds: Number(values.rounds) };
}

/** A copy that is ready for `terraform graph`, so that `init` writes nothing into the given tree. */
export function initialisedCopy(tree: string, scratch: string): string {
  const copy = join(scratch, 'initialised');
  cpSync(tree, copy, { recursive: true });
  execFileSync('terraform', ['init', '-input=false', '-backend=false'], { cwd: copy });
  return copy;
}
