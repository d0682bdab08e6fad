import { distinct, strongComponents, type Span } from '../../../parser/index.js';
import { hopsOf, type Hop } from '../../evaluate/index.js';
import type { Evaluation } from '../evaluation.js';
import { isConfigured, isPending, type ApplyRun, type PlannedInstance } from '../run.js';
import { tracerOfLinks, waitTracer } from './from-graph.js';
import { tracerOfSource } from './from-source.js';
import { indexInstances } from './instances.js';
import { MOST_SOURCES } from './sources.js';
import { suspectsOf, type Suspects } from './suspects.js';
import type { TracedArgument } from './tracer.js';

export { VOLATILE_FUNCTIONS } from './calls.js';
export { effectOn } from './effects.js';
export { MOST_SOURCES, type Source } from './sources.js';
export { countsAsUnknown, type TracedArgument } from './tracer.js';

/** How a change came about. */
export interface ChangeOrigin {
  /** The values between this change and the one that causes it. */
  readonly through: readonly Hop[];
  readonly cause: PlannedInstance | undefined;
  /** The reference that names `cause`. */
  readonly span: Span | undefined;
  /** The further changes that surely reach it, each of which would be cause enough. */
  readonly otherCauses: readonly PlannedInstance[];
  /** Where no cause is sure, the changes that may be one. */
  readonly candidates: readonly PlannedInstance[];
  /** Whether the cause is surely among the candidates. */
  readonly isAmongCandidates: boolean;
  /** The arguments that bring it about. */
  readonly deciding: readonly TracedArgument[];
  readonly first: PlannedInstance;
  /** How many changes lie between this one and `first`, that one included. */
  readonly depth: number;
}

export type Origins = ReadonlyMap<PlannedInstance, ChangeOrigin>;

/** A change that no earlier one explains is its own first cause. */
function originOf(
  instance: PlannedInstance,
  { deciding, changes, isExhaustive }: Suspects,
  origins: Origins,
): ChangeOrigin {
  const candidates = distinct(changes.map((change) => change.instance));
  const isSole = isExhaustive && candidates.length === 1;
  // On a cycle, only a change that is explained already counts.
  const [lead, ...others] = changes.filter((change) => (change.isSure || isSole) && origins.has(change.instance));
  const own: ChangeOrigin = {
    through: [],
    cause: undefined,
    span: undefined,
    otherCauses: [],
    candidates: [],
    isAmongCandidates: false,
    deciding,
    first: instance,
    depth: 0,
  };

  const before = lead && origins.get(lead.instance);
  if (before) {
    const { instance: cause, trail, span } = lead;
    const otherCauses = distinct(others.map((other) => other.instance)).filter((other) => other !== cause);
    return { ...own, through: hopsOf(trail), cause, span, otherCauses, first: before.first, depth: before.depth + 1 };
  }

  const isAmongCandidates = isExhaustive && candidates.length > 0;
  const [first, ...otherFirsts] = new Set(candidates.map((candidate) => origins.get(candidate)?.first));
  const isFirstSure = first && isAmongCandidates && !otherFirsts.length && candidates.length < MOST_SOURCES;
  return { ...own, candidates, isAmongCandidates, ...(isFirstSure ? { first, depth: 1 } : {}) };
}

/** For each planned change, the change that causes it. */
export function originsOf({ wiring, instances: planned, leftOut }: ApplyRun, evaluation: Evaluation): Origins {
  const instances = indexInstances([...planned, ...leftOut]);
  const { configuration, graph } = wiring;
  const coarsely = tracerOfLinks(wiring, instances);
  const trace = configuration ? tracerOfSource(configuration, instances, evaluation, coarsely) : coarsely;
  const awaitedBy = waitTracer(wiring, instances);
  const origins = new Map<PlannedInstance, ChangeOrigin>();
  const explain = (instance: PlannedInstance): void => {
    origins.set(instance, originOf(instance, suspectsOf(instance, trace, awaitedBy), origins));
  };
  for (const removed of planned.filter((each) => !isConfigured(each))) explain(removed);
  for (const { id } of strongComponents(graph.nodes).flat()) {
    for (const instance of instances.within('', id).filter(isPending)) explain(instance);
  }
  return origins;
}
