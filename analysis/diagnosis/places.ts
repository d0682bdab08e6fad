import type { Edge, Span } from '../../parser/index.js';
import { explainEdge } from '../cycles/index.js';
import type { Hop } from '../evaluate/index.js';
import type { Analysis } from './analysis.js';
import type { LinkReport, Place, StepReport } from './report.js';

export const MOST_STEPS = 1000;

export function locateSpan({ locate }: Analysis, span: Span): Place {
  const { line: endLine, column: endColumn } = locate({ file: span.file, start: span.end });
  return { ...locate(span), endLine, endColumn };
}

export function placeOf(analysis: Analysis, span: Span | undefined): Place | undefined {
  return span && locateSpan(analysis, span);
}

export function describeEdge(analysis: Analysis, edge: Edge): StepReport {
  const { from, to, kind, sites } = edge;
  // These include what Terragrunt generates.
  const files = analysis.subject.evaluated?.configuration.files ?? analysis.files;
  return {
    from: from.id,
    to: to.id,
    kind,
    sentence: explainEdge(files, edge),
    location: placeOf(analysis, sites[0] ?? (kind === 'provider' ? from.span : undefined)),
  };
}

export const describeChain = (analysis: Analysis, chain: readonly Hop[]): LinkReport[] =>
  [...chain.slice(0, MOST_STEPS), ...chain.slice(MOST_STEPS).slice(-1)].map(({ node, span, skipped }) => ({
    node,
    skipped,
    location: placeOf(analysis, span),
  }));
