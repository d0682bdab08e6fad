import type { Severity } from '../../parser/index.js';
import { propose, type Proposal } from '../refactors/index.js';
import type { Observation, RuleDescription } from './rule.js';

export interface Finding extends Omit<Observation, 'attempts' | 'detail'> {
  /** Unique in its root module, and the same after lines have moved. */
  readonly id: string;
  readonly rule: string;
  readonly severity: Severity;
  /** Not yet tried out. */
  readonly proposals: readonly Proposal[];
}

export function toFinding(rule: RuleDescription, observation: Observation): Finding {
  const { node, detail, span, message, chain, severity = rule.severity, attempts = [] } = observation;
  const id = detail === undefined ? `${rule.name}:${node}` : `${rule.name}:${node}:${detail}`;
  const proposals = attempts.flatMap((attempt) => propose(attempt) ?? []);
  return { id, rule: rule.name, severity, node, span, message, chain, proposals };
}
