import { printTranscript, type PrintedError, type PrintedRun, type Printout } from '../../../parser/index.js';
import type { Analysis, Renaming } from '../analysis.js';
import { anonymousChange } from '../changes/anonymous.js';

/** It lists each field, so that a new one is not shared by mistake. Places are file names, and are left out. */
function anonymousError(error: PrintedError, { address }: Renaming): PrintedError {
  return {
    cause: error.cause,
    action: error.action,
    // Any other attribute may be a name of the user's.
    attribute: error.cause === 'unknown-count' ? error.attribute : undefined,
    address: error.address && address(error.address),
    block: error.block && address(error.block),
    mentions: error.mentions?.map(address),
  };
}

function anonymousRun(run: PrintedRun, { address, name }: Renaming): PrintedRun {
  const steps = run.steps.map((step) => ({
    ...step,
    address: address(step.address),
    deposed: step.deposed && name(step.deposed),
  }));
  return { ...run, steps };
}

/** What was printed, with none of its names. A cycle has its own place in a link. Undefined where nothing is left. */
export function anonymousTranscript({ printouts: given }: Analysis, renaming: Renaming): string | undefined {
  const renamed = given.map(({ errors, plan, run }): Printout => ({
    isRenamed: true,
    errors: errors.filter(({ cause }) => cause !== 'cycle').map((error) => anonymousError(error, renaming)),
    plan: plan && { ...plan, changes: plan.changes.map((change) => anonymousChange(change, renaming)) },
    run: run && anonymousRun(run, renaming),
  }));
  const printouts = renamed.filter(({ errors, plan, run }) => errors.length || (plan ?? run));
  return printouts.length ? printTranscript({ unknotTranscript: 1, printouts }) : undefined;
}
