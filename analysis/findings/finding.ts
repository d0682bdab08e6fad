import type { Severity, Span } from '../../parser/index.js';
import type { Scenario } from '../predict/index.js';
import type { Attempt, Fix, Proposal, Unfit } from '../refactors/index.js';
import type { Observation, RuleDescription } from './rule.js';

export interface Finding extends Omit<Observation, 'attempts' | 'detail' | 'span'> {
  /** Undefined for a block that is gone. */
  readonly span: Span | undefined;
  /** Unique in its root module, and the same after lines have moved. */
  readonly id: string;
  readonly rule: string;
  readonly severity: Severity;
  /** Its possible fixes. None is worked out until it is shown or chosen. */
  readonly attempts: readonly Attempt[];
  /** Set where its fixes have a proof of their own. */
  readonly prove?: (proposal: Proposal) => Fix | Unfit;
  /** As its rule says. */
  readonly isFixExpected?: boolean | undefined;
  /** Set where it is found in another scenario than the chosen one, in which its fixes are then proved. */
  readonly scenario?: Scenario;
  /** The same error at the same place for other objects, as in other calls of its module. */
  readonly repeats?: readonly Finding[];
}

export function toFinding(rule: RuleDescription, observation: Observation): Finding {
  const {
    node,
    detail,
    span,
    message,
    isCertain,
    chain,
    needs,
    group,
    severity = rule.severity,
    attempts = [],
  } = observation;
  const id = detail === undefined ? `${rule.name}:${node}` : `${rule.name}:${node}:${detail}`;
  const { name, isFixExpected } = rule;
  return { id, rule: name, severity, node, span, message, isCertain, chain, needs, group, attempts, isFixExpected };
}
