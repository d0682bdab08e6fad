import { addNodeById, connect, copyGraph, type Configuration, type Graph, type GraphNode } from '../../parser/index.js';
import { createRun, existsForSure, FIRST_APPLY, instancesOfNode, type Given, type Run } from '../predict/index.js';
import { loopingActionWaits } from './action-waits.js';
import { loopingCheckWaits, type Presence } from './check-waits.js';
import { findCycles, type Cycle } from './find.js';
import { loopingMoves } from './move-loops.js';
import { rejectedSelfReferences } from './self-references.js';

/** A configuration with its evaluation and its cycles. */
export interface Examined {
  readonly configuration: Configuration;
  /** Always a first apply, where the most is unknown. */
  readonly run: Run;
  readonly cycles: readonly Cycle[];
  /** The nodes of all the cycles. */
  readonly knotted: ReadonlySet<GraphNode>;
}

function withCycles(run: Run): Examined {
  const { configuration } = run;
  const cycles = findCycles(configuration.graph);
  return { configuration, run, cycles, knotted: new Set(cycles.flatMap(({ nodes }) => [...nodes])) };
}

const presenceIn =
  (run: Run): Presence =>
  (node) => {
    const instances = instancesOfNode(run, node);
    if (instances.some(existsForSure)) return 'surely';
    return instances.length ? 'maybe' : 'never';
  };

export function examine(built: Configuration, given: Given): Examined {
  const run = createRun(built, FIRST_APPLY, given);
  // Terraform's plan graph lacks these, and a later phase rejects them.
  const lateEdges = [
    ...rejectedSelfReferences(run),
    ...loopingActionWaits(run),
    ...loopingCheckWaits(built.graph, presenceIn(run)),
    ...loopingMoves(built),
  ];
  if (!lateEdges.length) return withCycles(run);
  const graph = copyGraph(built.graph, [...built.graph.edges, ...lateEdges]);
  const configuration = { ...built, graph, derived: new Map() };
  return withCycles(createRun(configuration, FIRST_APPLY, given));
}

/** With every late edge that depends on instances, however many there are under the present values. */
export function latentGraphOf({ graph, selfReferences, actionWaits }: Configuration): Graph {
  const latent = copyGraph(graph, [...graph.edges, ...actionWaits, ...loopingCheckWaits(graph, () => 'surely')]);
  for (const { node } of selfReferences) {
    const twin = addNodeById(latent, node.id);
    connect(latent, twin, twin, 'implicit');
  }
  return latent;
}
