import type { Span } from './span.js';

export type Severity = 'error' | 'warning' | 'note';

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];

export function gravestFirst(a: { readonly severity: Severity }, b: { readonly severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

export interface Diagnostic {
  readonly severity: Severity;
  readonly message: string;
  readonly span?: Span;
  /** Set when the input may hold edges that could not be read, so that "no cycle" would be a guess. */
  readonly hidesEdges?: boolean;
  /** Set on the kinds that a report treats in a way of their own. */
  readonly code?: 'missing-reference' | 'missing-source' | 'unused-value';
}
