import { addToGroup, nestedBlockType, nodesOfKind, reachable, type GraphNode, type Span } from '../../parser/index.js';
import { doubtOf, explain, hopsOf, type Hop } from '../evaluate/index.js';
import { argumentsOf } from './arguments.js';
import type { Read, ReadPhase, ReadReason, Run } from './model.js';
import { instancesOfNode } from './queries.js';
import { readOf } from './reads.js';

/** An argument or output that a plan shows as "(known after apply)". */
export interface DeferredValue {
  readonly node: string;
  readonly attribute: string;
  readonly span: Span;
}

export interface ReadTiming {
  readonly id: string;
  readonly read: ReadPhase;
  readonly reason: ReadReason | undefined;
  /** False when `count` or `for_each` leaves no instance to read. */
  readonly hasInstances: boolean;
  readonly explanation: string;
  /** From the data source down to the cause. */
  readonly chain: readonly Hop[];
  readonly knownAfterApply: readonly DeferredValue[];
}

const rank = ({ phase, reason }: Read): number =>
  reason === 'config_unknown' ? 4 : phase === 'apply' ? 3 : phase === 'unknown' ? 2 : 1;

function explainRead(read: Read | undefined): string {
  if (!read) return 'It has no instances, so it is never read.';
  const why = read.cause ? explain(read.cause) : '';
  if (read.reason === 'config_unknown')
    return `Its \`${read.argument ?? 'arguments'}\` is not known at plan time: ${why}.`;
  if (read.reason === 'dependency_pending') return `It waits for a resource with a pending change: ${why}.`;
  if (read.reason === 'check_nested') return 'It is inside a `check` block, so every apply reads it again at the end.';
  return read.phase === 'plan'
    ? 'Its arguments are known, and nothing that it waits for is changing.'
    : `Cannot tell, because ${why}.`;
}

/** A block is deferred if any of its instances is. */
export function timingOf(run: Run, node: GraphNode): ReadTiming {
  const reads = instancesOfNode(run, node).map((instance) => readOf(run, instance));
  const read = reads.reduce<Read | undefined>(
    (worst, each) => (!worst || rank(each) > rank(worst) ? each : worst),
    undefined,
  );
  const start = { node: node.id, span: node.span };
  return {
    id: node.id,
    read: read?.phase ?? 'plan',
    reason: read?.reason,
    hasInstances: reads.length > 0,
    explanation: explainRead(read),
    chain: read?.cause ? [start, ...hopsOf(read.cause.trail)] : [],
    knownAfterApply: [],
  };
}

function deferredValues(run: Run, deferred: readonly GraphNode[]): Map<string, DeferredValue[]> {
  const byRead = new Map<string, DeferredValue[]>();
  for (const node of reachable(deferred, 'neededBy', ({ kind }) => kind === 'implicit')) {
    const declaration = run.configuration.declared[node.index]?.declaration;
    if (!declaration || !(declaration.type || (node.kind === 'output' && !node.module))) continue;
    const { block } = declaration;
    const seen = new Set<string>();
    for (const instance of instancesOfNode(run, node)) {
      for (const [attribute, value] of argumentsOf(instance)) {
        const doubt = doubtOf(value);
        for (const read of (doubt?.kind === 'unknown' && doubt.reads) || []) {
          if (seen.has(`${read} ${attribute}`)) continue;
          seen.add(`${read} ${attribute}`);
          const span =
            block.attributes.get(attribute) ??
            block.blocks.find((inner) => nestedBlockType(inner) === attribute) ??
            block;
          addToGroup(byRead, read, { node: node.id, attribute, span });
        }
      }
    }
  }
  return byRead;
}

/** Every declared data source. Those in `onCycles` are never read, since Terraform stops first. */
export function dataSourceTimings(run: Run, onCycles: ReadonlySet<GraphNode>): ReadTiming[] {
  const nodes = nodesOfKind(run.configuration.graph, 'data').filter(({ missing }) => !missing);
  const timings = nodes.map((node): ReadTiming => {
    if (!onCycles.has(node)) return timingOf(run, node);
    const explanation = 'Cannot tell, because it is on a cycle, where Terraform stops.';
    return {
      id: node.id,
      read: 'unknown',
      reason: undefined,
      hasInstances: true,
      explanation,
      chain: [],
      knownAfterApply: [],
    };
  });
  const values = deferredValues(
    run,
    nodes.filter((_, i) => timings[i]?.read === 'apply'),
  );
  return timings.map((timing) => ({ ...timing, knownAfterApply: values.get(timing.id) ?? [] }));
}
