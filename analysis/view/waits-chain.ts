// The picture of one finding, or one group, that asks for a wait.
import { reachable, shortestPath, type Edge, type Graph, type GraphNode } from '../../parser/index.js';
import type { FindingReport } from '../diagnosis/index.js';
import { counted } from '../editing/index.js';
import { isValue } from './excerpt.js';
import { writtenName } from './labels.js';
import { missingWaits, type MissingWait } from './missing-edges.js';
import type { Chain } from './view.js';

/** Among more waits, what ties their ends would hide them. */
const MOST_TIED = 3;

/** What waits, and what it must wait for. */
export function chainOfWaits(members: readonly FindingReport[]): Chain {
  const waits = missingWaits(members);
  const links = members.flatMap(({ chain }) => chain.map(({ node }) => node));
  const [first, another] = members;
  const waiting = first && !another ? `\`${writtenName(first.node)}\`` : counted(members.length, 'object');
  return {
    title: `What ${waiting} must wait for`,
    // The first is the one that no fold hides.
    ids: [...new Set([...waits.map(({ to }) => to), ...waits.map(({ from }) => from), ...links])],
    branches: true,
    findings: members.map(({ id }) => id),
  };
}

const isReference = ({ kind }: Edge): boolean => kind === 'implicit';

/** The way from the one that waits to the nearest object that the other refers to, such as their role. */
function tieOf({ byId }: Graph, { from, to }: MissingWait): string[] {
  const [waiter, needed] = [byId.get(from), byId.get(to)];
  if (!waiter || !needed) return [];
  const named = reachable(
    [needed],
    'needs',
    (edge) => isReference(edge) && (edge.from === needed || isValue(edge.from)),
  );
  const isShared = (node: GraphNode): boolean => named.has(node) && node.kind === 'resource';
  return shortestPath(waiter, isShared, isReference)?.map((edge) => edge.to.id) ?? [];
}

/** The chain, with what ties the ends of its missing edges, if it has a few. */
export function withTies(chain: Chain, graph: Graph, findings: readonly FindingReport[]): Chain {
  const asked = new Set(chain.findings);
  const waits = missingWaits(findings.filter(({ id }) => asked.has(id)));
  if (!waits.length || waits.length > MOST_TIED) return chain;
  return { ...chain, ids: [...new Set([...chain.ids, ...waits.flatMap((wait) => tieOf(graph, wait))])] };
}
