// Some findings exist only in a scenario. An error tells which one the run was in, whatever the user has chosen.
import { withoutInstanceKeys, type GraphNode, type PrintedError, type Printout } from '../../../../parser/index.js';
import { findingsOf, RULES, type Finding, type RuleContext } from '../../../findings/index.js';
import { createRun, type Scenario } from '../../../predict/index.js';
import type { Analysis, Evaluated } from '../../analysis.js';
import { locateError } from './locate.js';
import { isDestroy, mayBeHeld } from './steps.js';

/** Each takes an evaluation of its own, since replacing them together would hide a user that stayed. */
const MOST_BLOCKS = 10;

interface Failure {
  readonly node: GraphNode;
  /** The rule that would explain it. */
  readonly rule: string;
  readonly error: PrintedError;
  readonly printout: Printout;
}

function ruleFor(error: PrintedError): string | undefined {
  const { cause, action } = error;
  if (cause === 'unknown-count') return cause;
  if (isDestroy(error)) return mayBeHeld(error) ? 'destroyed-in-use' : undefined;
  return cause === 'already-exists' && action !== 'update' ? 'name-taken' : undefined;
}

function failuresIn(analysis: Analysis, { configuration }: Evaluated): Failure[] {
  const byBlock = new Map<string, Failure[]>();
  for (const printout of analysis.printouts) {
    for (const error of printout.errors) {
      const rule = ruleFor(error);
      if (!rule || byBlock.size >= MOST_BLOCKS) continue;
      const key = `${rule} ${withoutInstanceKeys(error.address ?? error.block ?? '')}`;
      if (byBlock.has(key)) continue;
      const { nodes } = locateError(analysis, configuration, error);
      byBlock.set(
        key,
        nodes.slice(0, 1).map((node) => ({ node, rule, error, printout })),
      );
    }
  }
  return [...byBlock.values()].flat();
}

function findingsAt(context: RuleContext, { node, rule }: Failure): Finding[] {
  const rules = RULES.filter(({ name }) => name === rule);
  return findingsOf(context, rules).filter((finding) => finding.node === node.id);
}

function ofReplacing(evaluated: Evaluated, failure: Failure): Finding[] {
  const {
    node,
    error,
    printout: { plan, run },
  } = failure;
  const planned = plan?.changes.find(({ address }) => address === error.address)?.action;
  if (node.kind !== 'resource' || plan?.isDestroy || planned === 'create' || planned === 'delete') return [];
  const scenario: Scenario = { start: 'steady', replace: [node.id] };
  const chosen = createRun(evaluated.configuration, scenario, evaluated.steady.given);
  const deletes = run?.steps.filter(({ action }) => action === 'delete') ?? [];
  const destroyed = new Set(deletes.map(({ address }) => withoutInstanceKeys(address)));
  // Where the log destroys the users too, they did not stay, and the run was no such replacement.
  const hasUserLeft = ({ chain }: Finding): boolean =>
    !chain || chain.slice(1).some((user) => !destroyed.has(user.node));
  const findings = findingsAt({ ...evaluated, chosen }, failure);
  return findings.filter(hasUserLeft).map((finding) => ({ ...finding, scenario }));
}

/** A stack that exists has a first apply of each new part. */
function ofFirstApply(evaluated: Evaluated, failure: Failure): Finding[] {
  const { chosen, firstApply } = evaluated;
  if (chosen === firstApply || findingsAt(evaluated, failure).length) return [];
  return findingsAt({ ...evaluated, chosen: firstApply }, failure);
}

/** The findings on what failed that the chosen scenario lacks. A what-if is the user's own question, and gets none. */
export function findingsOfFailedRun(analysis: Analysis): Finding[] {
  const { evaluated } = analysis.subject;
  if (!evaluated || (evaluated.chosen !== evaluated.firstApply && evaluated.chosen !== evaluated.steady)) return [];
  const findings = failuresIn(analysis, evaluated).flatMap((failure) =>
    failure.rule === 'unknown-count' ? ofFirstApply(evaluated, failure) : ofReplacing(evaluated, failure),
  );
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}
