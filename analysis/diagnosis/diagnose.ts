import type { Severity } from '../../parser/index.js';
import { checkAddresses } from '../impact/index.js';
import type { FailOn } from '../project/index.js';
import type { Analysis } from './analysis.js';
import { withFixes } from './describe-fixes.js';
import { summarise, withGraph } from './describe.js';
import type { ReportedError } from './printed/error-report.js';
import type { Diagnosis, Summary } from './report.js';

/** Throws an `InputError` for an address to replace or change that does not exist. */
export function checkOptions({ subject: { evaluated }, options }: Analysis): void {
  if (!evaluated) return;
  checkAddresses(evaluated.steady, 'replace', options.replace ?? []);
  checkAddresses(evaluated.steady, 'change', options.change ?? []);
}

/** Everything that Unknot has to say. */
export function describeAll(analysis: Analysis): Diagnosis {
  return withGraph(withFixes(summarise(analysis), analysis), analysis);
}

/** A printed `Error: Cycle` counts as far as the source bears it out, which makes it one of the cycles. */
function stillFails({ kind, cause, isMended }: ReportedError, failOn: FailOn): boolean {
  if (isMended || cause === 'cycle') return false;
  return failOn !== 'cycle' || kind === 'cycle' || kind === 'move-cycle';
}

/** By default, whether Terraform would fail: a certain cycle, a syntax error, another error finding, or a printed error. */
export function fails({ cycles, findings, diagnostics, reported = [] }: Summary, failOn: FailOn = 'error'): boolean {
  if (failOn === 'never') return false;
  if (reported.some((error) => stillFails(error, failOn))) return true;
  if (cycles.some(({ certain, isBetweenStates }) => (certain || failOn === 'warning') && !isBetweenStates)) return true;
  const severities = { cycle: [], error: ['error'], warning: ['error', 'warning'] }[failOn] as Severity[];
  return [...findings, ...diagnostics].some(({ severity }) => severities.includes(severity));
}
