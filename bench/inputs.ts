import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';

/** A missing input leaves out the rows that need it. */
export interface Inputs {
  readonly tree?: string;
  readonly largeTree?: string;
  readonly dot?: string;
  readonly largeDot?: string;
  /** A real repository, to check as a whole. */
  readonly checkout?: string;
  /** The folder whose `oracle/large` and `oracle/shapes` write configurations. */
  readonly shared?: string;
}

export interface Settings {
  readonly inputs: Inputs;
  readonly rounds: number;
  /** Names of the suites to run; none means all. */
  readonly suites: readonly string[];
}

/** The oracle's own Terraform and Graphviz serve where PATH has none. */
export function prepareEnvironment(): void {
  const home = process.env.ORACLE_HOME ?? join(homedir(), '.cache/unknot-oracle');
  process.env.PATH = [process.env.PATH, join(home, 'bin')].join(delimiter);
  process.env.CHECKPOINT_DISABLE = '1';
  // Node reads these certificates at every start, and nothing here uses the network.
  delete process.env.NODE_EXTRA_CA_CERTS;
}

export function writeLargeTree(shared: string, folder: string, modules: number): string {
  execFileSync(join(shared, 'oracle/large'), [folder, String(modules)]);
  return folder;
}

export function writeShape(shared: string, folder: string, shape: string, size: number): string {
  execFileSync(join(shared, 'oracle/shapes'), [shape, String(size), folder]);
  return folder;
}

function defaultInputs(shared: string, scratch: string): Inputs {
  if (!existsSync(shared))
    throw new Error('Name an input: --checkout DIR, --tree DIR, --large-tree DIR, --dot FILE or --large-dot FILE.');
  const largeDot = join(scratch, 'platform-x5.plan.dot');
  writeFileSync(largeDot, gunzipSync(readFileSync(join(shared, 'graphs/real/platform-x5.plan.dot.gz'))));
  return {
    tree: writeLargeTree(shared, join(scratch, '100'), 100),
    largeTree: writeLargeTree(shared, join(scratch, '1000'), 1000),
    dot: join(shared, 'graphs/real/platform.plan.dot'),
    largeDot,
    shared,
  };
}

export function readSettings(scratch: string): Settings {
  const path = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      shared: { type: 'string', default: '../shared' },
      tree: path,
      'large-tree': path,
      dot: path,
      'large-dot': path,
      checkout: path,
      rounds: { type: 'string', default: '5' },
    },
  });
  const { tree, dot, checkout } = values;
  const given = { tree, largeTree: values['large-tree'], dot, largeDot: values['large-dot'] };
  const shared = resolve(values.shared);
  const isGiven = Object.values(given).some(Boolean) || (checkout !== undefined && !existsSync(shared));
  const inputs = isGiven ? given : defaultInputs(shared, scratch);
  return { inputs: { ...inputs, checkout }, rounds: Number(values.rounds), suites: positionals };
}
