import { copyGraph, type Configuration } from '../../parser/index.js';
import { createRun, type Run, type Scenario } from '../timing/index.js';
import { findCycles, type Cycle } from './find.js';
import { rejectedSelfReferences } from './self-references.js';

/** A configuration with its evaluation and its cycles. */
export interface Examined {
  readonly configuration: Configuration;
  /** Always a first apply, where the most is unknown. */
  readonly run: Run;
  readonly cycles: readonly Cycle[];
}

const FIRST_APPLY: Scenario = { start: 'first-apply', replace: [] };

export function examine(built: Configuration): Examined {
  const run = createRun(built, FIRST_APPLY);
  const selfEdges = rejectedSelfReferences(run);
  if (!selfEdges.length) return { configuration: built, run, cycles: findCycles(built.graph) };
  const configuration = { ...built, graph: copyGraph(built.graph, [...built.graph.edges, ...selfEdges]) };
  return { configuration, run: createRun(configuration, FIRST_APPLY), cycles: findCycles(configuration.graph) };
}
