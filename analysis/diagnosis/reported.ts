import { latentGraphOf, withReportedCycles } from '../cycles/index.js';
import type { Project } from '../project/index.js';
import type { Reading } from './analysis.js';
import { printoutsIn } from './printed/printouts.js';

/** The members of each cycle that pasted error text names. */
export function reportedCycles(project: Project): readonly (readonly string[])[] {
  const errors = printoutsIn(project).flatMap((printout) => printout.errors);
  return errors.flatMap(({ cause, members }) => (cause === 'cycle' && members ? [members] : []));
}

export function withErrorText(reading: Reading, project: Project): Reading {
  const { subject, graph, cycles, diagnostics } = reading;
  const components = reportedCycles(project);
  if (subject.errorText === 'ignored' || !components.length) return reading;
  // A placeholder or an opaque node shows what it hides, so it matters only where the error names it.
  const hasUnplacedGap = diagnostics.some(({ hidesEdges, code }) => hidesEdges && !code);
  const joined = withReportedCycles(graph, cycles, components, {
    lacksEdges: subject.errorText === 'trusted' || hasUnplacedGap,
    latentGraph: () => subject.evaluated && latentGraphOf(subject.evaluated.configuration),
  });
  return { ...reading, cycles: joined.cycles, diagnostics: [...diagnostics, ...joined.diagnostics] };
}
