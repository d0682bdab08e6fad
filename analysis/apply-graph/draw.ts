import {
  addNode,
  attach,
  copyGraph,
  remembered,
  type Cause,
  type Edge,
  type GraphNode,
  type OpenGraph,
} from '../../parser/index.js';
import type { ApplyBuild, Party, Wait } from './build.js';

/** A party of more members gets a vertex that stands for them. */
const LARGEST_PLAIN_PARTY = 4;
const MEMBERSHIP: Cause = { kind: 'membership' };

export interface Drawn {
  readonly graph: OpenGraph;
  /** The wait that each edge of a shuffled one belongs to. */
  readonly shuffled: ReadonlyMap<Edge, Wait>;
}

/** The graph of some waits. Each vertex keeps its index. */
export function draw({ vertices, actions }: ApplyBuild, waits: readonly Wait[]): Drawn {
  const graph = copyGraph(vertices, []);
  const shuffled = new Map<Edge, Wait>();
  const hubs = { from: new Map<Party, GraphNode>(), to: new Map<Party, GraphNode>() };
  const members = (party: Party): GraphNode[] => party.map((node) => graph.nodes[node.index] ?? node);

  const addHub = (party: Party, first: GraphNode, side: 'from' | 'to'): GraphNode => {
    const number = hubs.from.size + hubs.to.size + 1;
    const id = `${actions.get(first)?.instance.resource ?? ''} (group ${number}) (${side === 'to' ? 'close' : 'expand'})`;
    const hub = addNode(graph, id, first.kind, first.module, first.span);
    for (const member of members(party)) {
      const [from, to] = side === 'to' ? [hub, member] : [member, hub];
      attach(graph, { from, to, kind: 'structure', cause: MEMBERSHIP, sites: [] });
    }
    return hub;
  };
  const ends = (party: Party, side: 'from' | 'to'): GraphNode[] => {
    const [first] = party;
    if (!first || party.length <= LARGEST_PLAIN_PARTY) return members(party);
    return [remembered(hubs[side], party, () => addHub(party, first, side))];
  };

  for (const wait of waits) {
    const { kind, cause } = wait;
    const sites = 'sites' in cause ? cause.sites : [];
    for (const from of ends(wait.from, 'from')) {
      for (const to of ends(wait.to, 'to')) {
        const edge = attach(graph, { from, to, kind, cause, sites });
        if (wait.shuffled) shuffled.set(edge, wait);
      }
    }
  }
  return { graph, shuffled };
}
