import { copyGraph, isGap, nodesOfKind, readDot } from '../../../../parser/index.js';
import { findCycles, loopingCheckWaits } from '../../../cycles/index.js';
import { counted } from '../../../editing/index.js';
import { pathsHolding } from '../../../project/index.js';
import { aboutGraph } from '../../about.js';
import type { Analysis, Subject, SubjectKind, SubjectSummary } from '../../analysis.js';

const NO_TIMING = 'Cannot tell, because a graph has neither arguments nor edge kinds. Open the configuration.';

function describe(analysis: Analysis): SubjectSummary {
  const reads = nodesOfKind(analysis.graph, 'data').filter(({ role }) => role === 'object');
  const lacking = `A graph has no arguments, so it cannot tell the read time of its ${counted(reads.length, 'data source')}. Open the configuration for that.`;
  return {
    about: { ...aboutGraph(analysis), lacking: reads.length ? lacking : undefined },
    dataSources: reads.map(({ id }) => ({
      id,
      read: 'unknown',
      because: [],
      hasInstances: true,
      explanation: NO_TIMING,
      chain: [],
      knownAfterApply: [],
    })),
  };
}

export const dotFiles: SubjectKind = {
  choices: (project) => pathsHolding(project, 'dot').map((root) => ({ root, label: root })),
  read({ kinds, files }, root) {
    if (kinds.get(root) !== 'dot') return undefined;
    const { graph: drawn, diagnostics } = readDot(root, files.get(root) ?? '');
    // A graph does not say how many instances there are.
    const checkWaits = loopingCheckWaits(drawn, () => 'maybe');
    const graph = checkWaits.length ? copyGraph(drawn, [...drawn.edges, ...checkWaits]) : drawn;
    const errorText = diagnostics.some(isGap) ? 'trusted' : 'compared';
    const subject: Subject = { name: 'dot', describe, cyclesIn: findCycles, errorText };
    return { subject, graph, cycles: findCycles(graph), diagnostics };
  },
};
