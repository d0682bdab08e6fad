// Which node is which, before and after the moves of a simulation.
import { hasType, parseAddress, shortestPath, type Graph, type GraphNode } from '../../parser/index.js';
import type { AddressMove } from '../refactors/index.js';
import { holderOf } from './blocks.js';
import type { ViewOptions } from './view.js';

/** What one step of a simulation moves. */
export interface Moved {
  readonly addresses: readonly AddressMove[];
  /** How many resources those hold, with the ones inside module calls. */
  readonly objects: number;
  /** The folder of the root that they go to, if they leave this one. */
  readonly intoRoot?: string | undefined;
}

export interface Graphs {
  readonly before: Graph;
  readonly after: Graph;
}

/** Each map holds node ids, and the paths of module calls. */
export interface MovedNodes {
  readonly newIds: ReadonlyMap<string, string>;
  readonly oldIds: ReadonlyMap<string, string>;
  /** From an id to the folder of the root that it goes to. */
  readonly leaving: ReadonlyMap<string, string>;
}

interface Ends {
  readonly from: string;
  readonly to: string;
}

const MOST_APART = 14;

/** The new id of whatever has one of these addresses, or lies in a module call that has. Undefined for the rest. */
export function readdressing(moves: readonly AddressMove[]): (id: string) => string | undefined {
  const targets = new Map(moves.map(({ from, to }) => [from, to]));
  return (id) => {
    const ends = [...id.matchAll(/[. ]|$/g)].map(({ index }) => index);
    const end = ends.findLast((index) => targets.has(id.slice(0, index)));
    return end === undefined ? undefined : `${targets.get(id.slice(0, end))}${id.slice(end)}`;
  };
}

/** A local value that only the moved blocks use goes along, and keeps its name. */
function localsGoneAlong({ before, after }: Graphs, moves: readonly AddressMove[]): [string, string][] {
  const modules = new Map(moves.map(({ from, to }) => [holderOf(from), holderOf(to)]));
  return (before.byKind.get('local') ?? []).flatMap(({ id, module }): [string, string][] => {
    const path = modules.get(module);
    const newId = `${path ? `${path}.` : ''}local.${parseAddress(id).name}`;
    const hasMoved = !after.byId.has(id) && after.byId.has(newId) && !before.byId.has(newId);
    return path !== undefined && hasMoved ? [[id, newId]] : [];
  });
}

export function movedNodes(graphs: Graphs, steps: readonly Moved[]): MovedNodes {
  const { before } = graphs;
  const ids = new Map([...before.byId.keys(), ...before.modulePaths].map((id) => [id, id]));
  const leaving = new Map<string, string>();
  for (const { addresses, intoRoot } of steps) {
    const newIdOf = readdressing(addresses);
    for (const [first, last] of ids) {
      const next = newIdOf(last);
      if (next === undefined) continue;
      if (intoRoot === undefined) ids.set(first, next);
      else if (ids.delete(first)) leaving.set(first, intoRoot);
    }
  }
  const inOneState = steps.flatMap(({ addresses, intoRoot }) => (intoRoot === undefined ? addresses : []));
  const changed = [...localsGoneAlong(graphs, inOneState), ...[...ids].filter(([first, last]) => first !== last)];
  const newIds = new Map(changed);
  // The providers and values that only the leaving blocks need go with them.
  const folder = steps.findLast(({ intoRoot }) => intoRoot !== undefined)?.intoRoot;
  for (const { id, kind } of before.nodes) {
    const isGone = !hasType(kind) && ids.get(id) === id && !newIds.has(id) && !graphs.after.byId.has(id);
    if (isGone && folder !== undefined) leaving.set(id, folder);
  }
  return { newIds, oldIds: new Map(changed.map(([first, last]) => [last, first])), leaving };
}

/** Whether each can have a box of its own. More would crowd out the rest of the picture. */
export const areFew = (nodes: readonly GraphNode[], { room = Infinity }: ViewOptions): boolean =>
  nodes.length <= Math.min(MOST_APART, room / 2);

/** A move leads a dependency through other variables and outputs. Those only pass it on, so they make no difference. */
function isJoined({ byId }: Graph, { from, to }: Ends): boolean {
  const start = byId.get(from);
  if (!start || !byId.has(to)) return [from, to].every((id) => byId.has(id) || !hasType(parseAddress(id).kind));
  return !!shortestPath(
    start,
    ({ id }) => id === to,
    (edge) => edge.to.id === to || !hasType(edge.to.kind),
  );
}

const renamed = (ids: ReadonlyMap<string, string>, { from, to }: Ends): Ends => ({
  from: ids.get(from) ?? from,
  to: ids.get(to) ?? to,
});

/** Whether a dependency of the graph after the moves was there before them, in whatever way. */
export const wasThere = ({ before }: Graphs, { oldIds }: MovedNodes, ends: Ends): boolean =>
  isJoined(before, renamed(oldIds, ends));

export const isStillThere = ({ after }: Graphs, { newIds }: MovedNodes, ends: Ends): boolean =>
  isJoined(after, renamed(newIds, ends));
