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
  /** Whether it names a gap: input that was not understood, so that "no cycle" would be a guess. */
  readonly hidesEdges: boolean;
  /** Set on the kinds that a report treats in a way of their own. */
  readonly code?:
    'missing-reference' | 'missing-source' | 'no-source' | 'unusable-source' | 'untold-state' | 'unused-value';
}

/** Names what a reader skipped, could not resolve or does not know. The verdict is then at best "Cannot tell". */
export function gap(severity: Severity, message: string, span?: Span): Diagnostic {
  return { severity, message, span, hidesEdges: true };
}

/** Says something of input that was wholly understood. Where in doubt, it is a gap. */
export function remark(severity: Severity, message: string, span?: Span): Diagnostic {
  return { severity, message, span, hidesEdges: false };
}

export const isGap = ({ hidesEdges }: Pick<Diagnostic, 'hidesEdges'>): boolean => hidesEdges;
