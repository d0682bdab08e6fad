// Has Terraform compare a patched project with its twin. Nothing here rests on Unknot's own evaluation.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { FixReport } from '../../analysis/index.js';
import type { Files } from '../../parser/index.js';
import { copyFolder, writeFiles } from '../scratch-folder.js';
import { writeInputs, writeValues } from './folders.js';
import { initialise, planOrApply, run, type Change, type Outcome } from './programs.js';
import { ROOT, type Trial } from './specimen.js';

/** A trial in which the twin works. */
export interface Reference {
  readonly trial: Trial;
  /** The twin after `init`, and after `apply`. */
  readonly emptyFolder: string;
  readonly appliedFolder: string;
  readonly applied: Outcome;
}

export interface Patch {
  readonly fix: FixReport;
  readonly before: Files;
  readonly after: Files;
}

const describe = (changes: readonly Change[]): string =>
  changes.map(({ action, address }) => `${action} ${address}`).join(', ');

/** The root that a `split-root` adds. */
function secondRootOf({ fix, before, after }: Patch, trial: Trial): string | undefined {
  if (fix.kind !== 'split-root' || trial.root !== ROOT) return undefined;
  const oldFolders = new Set([...before.keys()].map(dirname));
  return [...after.keys()].map(dirname).find((folder) => !oldFolders.has(folder));
}

function isAnnounced({ fix }: Patch, { address, action }: Change): boolean {
  if (action === 'read' || action === 'noop') return true;
  // The archive is a new object, and what reads it is not known until it is made.
  if (fix.kind === 'data-to-resource')
    return action === 'update' || (action === 'create' && address.includes('archive_file.'));
  return fix.kind === 'split-root' && !fix.migration?.script && ['remove', 'forget'].includes(action);
}

function outputFault({ applied }: Reference, planned: Outcome['outputs']): string | undefined {
  for (const [name, { sensitive }] of Object.entries(applied.outputs)) {
    const now = planned[name];
    if (now?.action === 'update') return `The output ${name} changes.`;
    if (now?.action === 'noop' && sensitive && !now.sensitive) return `The output ${name} is no longer sensitive.`;
  }
  return undefined;
}

async function planFault(
  program: string,
  patch: Patch,
  reference: Reference,
  root: string,
): Promise<string | undefined> {
  const { error, changes, outputs } = await planOrApply(program, 'plan', root);
  if (error !== undefined) return `The next plan fails: ${error}`;
  const suspects = changes.filter((change) => !isAnnounced(patch, change));
  if (!suspects.length) return outputFault(reference, outputs);

  // Behind `timestamp()`, the twin has changes of its own in every plan.
  const usual = await planOrApply(program, 'plan', join(reference.appliedFolder, reference.trial.root));
  const isUsual = ({ address, action }: Change): boolean =>
    usual.changes.some((change) => change.address === address && change.action === action);
  const caused = suspects.filter((change) => !isUsual(change));
  return caused.length ? `The next plan would ${describe(caused)}.` : undefined;
}

/** Runs the script as a user would who agrees to everything, with `terraform` standing for the program. */
async function scriptFault(program: string, script: string, folder: string): Promise<string | undefined> {
  const tools = join(folder, '.tools');
  mkdirSync(tools);
  symlinkSync(program, join(tools, 'terraform'));
  writeFileSync(join(tools, 'move.sh'), script);
  const env = { ...process.env, PATH: `${tools}${delimiter}${process.env.PATH}` };
  const args = ['-c', 'yes yes | bash "$0"', join(tools, 'move.sh')];
  const { status, stderr } = await run('bash', args, join(folder, ROOT), env);
  return status === 0 ? undefined : `The script fails: ${stderr.replace(/\s+/g, ' ')}`;
}

/** What goes wrong for infrastructure that exists. */
async function existingFault(
  program: string,
  patch: Patch,
  reference: Reference,
  folder: string,
): Promise<string | undefined> {
  const { trial } = reference;
  writeFiles(copyFolder(reference.appliedFolder, folder), patch.after);
  const root = join(folder, trial.root);
  const second = secondRootOf(patch, trial);
  const script = patch.fix.migration?.script;
  if (!second || !script) return planFault(program, patch, reference, root);

  const secondRoot = join(folder, second);
  writeValues(secondRoot, trial.values);
  return (
    (await scriptFault(program, script, folder)) ??
    (await planFault(program, patch, reference, root)) ??
    (await initialise(program, secondRoot)) ??
    (await planFault(program, patch, reference, secondRoot))
  );
}

async function secondRootFault(
  program: string,
  first: string,
  second: string,
  trial: Trial,
): Promise<string | undefined> {
  const { stdout } = await run(program, ['output', '-json'], first);
  const outputs = Object.entries(JSON.parse(stdout) as Record<string, { value: unknown }>);
  writeValues(second, { ...trial.values, ...Object.fromEntries(outputs.map(([name, { value }]) => [name, value])) });
  const error = (await initialise(program, second)) ?? (await planOrApply(program, 'apply', second)).error;
  return error === undefined ? undefined : `A first apply of the second root fails: ${error}`;
}

/** What goes wrong where nothing exists yet. */
async function firstApplyFault(
  program: string,
  patch: Patch,
  reference: Reference,
  folder: string,
): Promise<string | undefined> {
  const { trial } = reference;
  writeFiles(copyFolder(reference.emptyFolder, folder), patch.after);
  writeInputs(folder, trial);
  const root = join(folder, trial.root);
  const { error } = await planOrApply(program, 'apply', root);
  if (error !== undefined) return `A first apply fails: ${error}`;
  const second = secondRootOf(patch, trial);
  return second && secondRootFault(program, root, join(folder, second), trial);
}

/** Why the patch does harm in this trial, if it does. Works in new folders whose names start with `folder`. */
export async function trialFault(
  program: string,
  patch: Patch,
  reference: Reference,
  folder: string,
): Promise<string | undefined> {
  return (
    (await existingFault(program, patch, reference, `${folder}-existing`)) ??
    (await firstApplyFault(program, patch, reference, `${folder}-first`))
  );
}
