// Runs the steps of a case in `cases/expected` and judges their claims, for `npm test` and for `check:terraform`.
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { withCopyOf, withScratchFolder } from '../scratch-folder.js';
import { terraformIn, validationFault } from '../terraform.js';
import { claimNames } from './claim-names.js';
import { stepsOf } from './expected.js';
import { openShell, type Programs, type StepResult } from './shell.js';

const STACK_TRACE = /^\s+at .*:\d+:\d+/m;
const LONGEST_OUTPUT_SHOWN = 2000;

export type Verdict =
  | { readonly kind: 'held'; readonly usedTerraform: boolean }
  | { readonly kind: 'failed'; readonly why: string }
  | { readonly kind: 'skipped' };

export interface JudgedClaim {
  readonly claim: string;
  readonly verdict: Verdict;
}

class NeedsTerraform extends Error {}

function judge(claim: string, run: string, result: StepResult, folder: string, { terraform }: Programs): Verdict {
  const details = [(result.stdout + result.stderr).slice(0, LONGEST_OUTPUT_SHOWN)];
  let usedTerraform = result.called.length > 0;

  // On a copy, since later steps would see what `init` leaves behind.
  const validates = (root = '.'): boolean => {
    if (!terraform) throw new NeedsTerraform();
    usedTerraform = true;
    const fault = withCopyOf(folder, (copy) => validationFault(terraformIn(join(copy, root), terraform)));
    if (fault) details.unshift(fault);
    return !fault;
  };

  const names = { ...claimNames(result, folder), validates };
  try {
    const evaluate = compileFunction(`return ${claim}`, Object.keys(names)) as (...values: unknown[]) => unknown;
    if (evaluate(...Object.values(names))) return { kind: 'held', usedTerraform };
  } catch (error) {
    if (error instanceof NeedsTerraform) return { kind: 'skipped' };
    details.unshift(String(error));
  }
  return { kind: 'failed', why: [`after \`${run}\`, which exits with ${result.exit}:`, ...details].join('\n') };
}

function judgeSteps(caseFolder: string, folder: string, bin: string, programs: Programs): JudgedClaim[] {
  const shell = openShell(folder, bin, programs);
  const judged: JudgedClaim[] = [];
  // Later steps build on what a step leaves behind, so none can be judged after one that lacked its program.
  let isStopped = false;
  for (const { run, holds = [] } of stepsOf(caseFolder)) {
    const result: StepResult | undefined = isStopped ? undefined : shell(run);
    if (!result || result.called.some((name) => !programs[name])) {
      isStopped = true;
      for (const claim of holds) judged.push({ claim, verdict: { kind: 'skipped' } });
      continue;
    }
    const output = result.stdout + result.stderr;
    if (STACK_TRACE.test(output)) throw new Error(`\`${run}\` crashed:\n${output}`);
    for (const claim of holds) judged.push({ claim, verdict: judge(claim, run, result, folder, programs) });
  }
  return judged;
}

/** One verdict for each claim, in order. What needs a program that is not given is skipped. Throws if a step crashes. */
export function judgeClaims(caseFolder: string, programs: Programs): JudgedClaim[] {
  return withScratchFolder((bin) =>
    withCopyOf(join(caseFolder, 'files'), (folder) => judgeSteps(caseFolder, folder, bin, programs)),
  );
}
