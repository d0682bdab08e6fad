// A read is deferred by a change at the end of a gate, or anywhere behind. Behind an object that it names, nothing counts.
import type { Block, Configuration, Edge, GraphNode } from '../../parser/index.js';
import { inheritedCalls } from './inherited-calls.js';

const isExplicit = ({ kind }: Edge): boolean => kind === 'explicit';
const isObject = ({ kind }: GraphNode): boolean => kind === 'resource' || kind === 'data' || kind === 'ephemeral';

export function ownGates(read: GraphNode, block: Block | undefined): Edge[] {
  const hasConditions = !!block?.blocks.some(({ type, blocks }) => type === 'lifecycle' && blocks.length > 0);
  return read.needs.filter((edge) => hasConditions || (isExplicit(edge) && !isObject(edge.to)));
}

export const gatesOfCall = ({ needs }: GraphNode): Edge[] => needs.filter(isExplicit);

export function gatesOf({ graph, declared }: Configuration, read: GraphNode): Edge[] {
  const inherited = [...inheritedCalls(graph, read).keys()].flatMap(gatesOfCall);
  return [...ownGates(read, declared[read.index]?.declaration.block), ...inherited];
}
