import {
  analyseEdited,
  branchFixes,
  chosenFix,
  createHost,
  fixAll,
  fixBranch,
  fixErrors,
  reportedIn,
  reviewOf,
  withReview,
  type Analysis,
  type Fix,
  type FixControls,
  type Fixing,
} from '../analysis/index.js';
import { InputError } from '../parser/index.js';
import { checkWritablePath, checkWritableTarget, isInPath, patchFor, writeSteps } from './deliver.js';
import { analyseInContext } from './open-path.js';
import { targetOf, type InputFlags } from './target.js';
import { penFor } from './terminal.js';
import { errorsLeft, errorsLeftLines } from './text/errors-left.js';
import { fixingLines, leftLines, OUTSIDE_PATH } from './text/fixing.js';

interface FixFlags extends InputFlags {
  readonly fix?: string;
  readonly write?: boolean;
  readonly unsafe?: boolean;
  readonly since?: string;
}

async function applyAll(analysis: Analysis, then: Analysis | undefined, controls: FixControls): Promise<Fixing> {
  const fixing = await fixErrors(await fixAll(analysis, controls), controls);
  return then ? fixBranch(fixing, then, controls) : fixing;
}

async function applyOne(analysis: Analysis, id: string): Promise<Fixing> {
  const chosen = chosenFix(analysis, id);
  if (!chosen)
    throw new InputError(`There is no fix \`${id}\` that applies here. \`unknot check\` lists those that do.`);
  if (!chosen.edits.length) return { steps: [], result: analysis };
  return { steps: [chosen], result: await analyseEdited(analysis, chosen.edits) };
}

export async function fix(path: string, flags: FixFlags): Promise<void> {
  if (flags.write) checkWritablePath(path);
  const target = await targetOf(path, flags);
  if (flags.write) checkWritableTarget(target);
  const host = createHost();
  const analysis = await analyseInContext(target, flags, host);
  const { since } = flags;
  const then =
    since === undefined
      ? undefined
      : await (await import('./check/earlier.js')).analysisAt(since, target, analysis, host);
  const { files } = analysis;

  const isAllowed = ({ edits }: Fix): boolean => edits.every(({ file }) => isInPath(target, files, file));
  const { unsafe } = flags;
  const fixing = await (flags.fix === undefined
    ? applyAll(analysis, then, { isAllowed, unsafe })
    : applyOne(then ? withReview(analysis, reviewOf(then, analysis)) : analysis, flags.fix));
  const { steps, result } = fixing;
  if (!steps.every(isAllowed)) throw new InputError(`This fix ${OUTSIDE_PATH}`);
  const written = flags.write ? writeSteps(target, files, result.files, steps) : [];
  if (!flags.write) process.stdout.write(patchFor(target, files, result.files));

  const isAboutErrors = reportedIn(analysis).some(({ cause }) => cause !== 'cycle');
  const isAboutCycles = (flags.fix === undefined && !isAboutErrors && !then) || analysis.cycles.length > 0;
  const left = flags.fix === undefined && isAboutErrors ? errorsLeft(analysis, result) : [];
  const pen = penFor(process.stderr);
  const lines = fixingLines(pen, fixing, written, { isAllowed, unsafe }, isAboutCycles);
  const guesses = then && flags.fix === undefined ? [...branchFixes(result, reviewOf(then, result))] : [];
  lines.push(...guesses.flatMap((each) => leftLines(pen, result, each, isAllowed)));
  console.error([...lines, ...errorsLeftLines(pen, left)].join('\n').trim() || 'There is nothing to fix.');
  process.exitCode = left.length || result.cycles.some(({ certain }) => certain) ? 1 : 0;
}
