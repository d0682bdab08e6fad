// Rewrites a generated example of each inline and standalone pair, and has the real provider validate it.
// Needs `terraform` on PATH: `npm run check:bindings -- [OWNER] [VERSION]`, with the version of the owner's provider.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { compareVersions } from 'compare-versions';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { applyEdits, BINDINGS, fixesOfCycle, type Binding } from '../analysis/index.js';
import { analyseFiles } from '../api/options.js';
import { LOCK_FILE } from '../parser/index.js';
import { exampleOf, type Schema } from './binding-examples.js';

interface Schemas {
  readonly provider_schemas: Record<string, { resource_schemas: Record<string, { block: Schema }> }>;
}
interface Validation {
  readonly diagnostics: readonly { severity: string; summary: string; detail: string; range?: { filename: string } }[];
}

const [wanted = '', version] = process.argv.slice(2);
const holdsFor = ({ since }: Binding): boolean => !version || !since || compareVersions(since, version) <= 0;
const rows = BINDINGS.filter((row) => row.owner.includes(wanted) && holdsFor(row));
const folder = mkdtempSync(join(tmpdir(), 'unknot-bindings-'));
const nameOf = ({ owner, inline }: Binding): string => `${owner}-${inline[0] ?? ''}`;

function terraform(...args: string[]): string {
  const { stdout, stderr, error } = spawnSync('terraform', args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (error ?? stderr) throw error ?? new Error(stderr);
  return stdout;
}

/** One root that calls each row's example as a module, so that each provider starts once. */
function writeModules(texts: readonly string[]): void {
  rows.forEach((row, i) => {
    mkdirSync(join(folder, nameOf(row)), { recursive: true });
    writeFileSync(join(folder, nameOf(row), 'main.tf'), texts[i] ?? '');
  });
  const calls = rows.map(
    (row) => `module "${nameOf(row)}" {\n source = "./${nameOf(row)}"\n unknown = var.unknown\n}\n`,
  );
  const provider = rows[0]?.owner.split('_')[0] ?? '';
  const pin = version ? `terraform {\n required_providers {\n ${provider} = "${version}"\n }\n}\n` : '';
  writeFileSync(join(folder, 'main.tf'), `${pin}variable "unknown" {}\n${calls.join('')}`);
}

async function rewritten(row: Binding, example: string): Promise<string> {
  const lock = readFileSync(join(folder, LOCK_FILE), 'utf8');
  const analysis = await analyseFiles(
    new Map([
      ['main.tf', example],
      [LOCK_FILE, lock],
    ]),
  );
  const fix = analysis.cycles
    .flatMap((cycle) => fixesOfCycle(analysis, cycle))
    .find(({ kind, resolves }) => kind === 'split-binding' && resolves);
  const text = fix && applyEdits(analysis.files, fix.edits).get('main.tf');
  if (!text?.includes(`resource "${row.standalone}"`)) throw new Error(`${nameOf(row)} was not rewritten:\n${example}`);
  return text;
}

writeModules(rows.map(({ owner }) => `variable "unknown" {}\nresource "${owner}" "owner" {}\n`));
terraform('init', '-input=false');
const providers = Object.values((JSON.parse(terraform('providers', 'schema', '-json')) as Schemas).provider_schemas);
const schemaOf = ({ owner }: Binding): Schema =>
  providers.flatMap(({ resource_schemas }) => resource_schemas[owner]?.block ?? [])[0] ?? {};
writeModules(await Promise.all(rows.map((row) => rewritten(row, exampleOf(row, schemaOf(row))))));

const errors = (JSON.parse(terraform('validate', '-json')) as Validation).diagnostics.filter(
  ({ severity }) => severity === 'error',
);
for (const { range, summary, detail } of errors) console.error(`${range?.filename ?? ''}: ${summary}. ${detail}`);
if (errors.length) {
  console.error(`The rewritten examples are in ${folder}`);
  process.exitCode = 1;
} else {
  console.log(`All ${rows.length} rows validate.`);
  rmSync(folder, { recursive: true });
}
