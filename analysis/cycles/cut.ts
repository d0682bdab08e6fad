import { parseAddress, shortestPath, strongComponents, type Edge, type GraphNode } from '../../parser/index.js';
import type { Cycle } from './find.js';

const MOST_CUTS = 12;
/** Edges looked at while comparing candidates. Past it, each loop is cut at its first candidate. */
const WORK_BUDGET = 2_000_000;

/** The user wrote references and `depends_on`, and chose the provider. Terraform adds the structure. */
const PREFERENCE = { explicit: 0, implicit: 1, unknown: 1, state: 1, provider: 2, structure: 3 };

/** How many calls down an edge is written. A loop through a module is cut at the call, which is the user's own. */
function depthOf({ from }: Edge): number {
  const isInCall = from.kind === 'module' || (from.kind === 'variable' && from.role === 'object');
  return Math.max(0, parseAddress(from.module).module.length - Number(isInCall));
}

/** A few edges without which the component has no loop. The smallest such set is too costly to find, so this is greedy. */
export function smallCut({ nodes, loop: firstLoop }: Cycle): { edges: Edge[]; complete: boolean } {
  const cut: Edge[] = [];
  let work = 0;
  const isKept = (edge: Edge, alsoCut?: Edge): boolean => {
    work++;
    return nodes.has(edge.to) && ![...cut, alsoCut].some((gone) => gone?.from === edge.from && gone.to === edge.to);
  };
  const stillKnotted = (alsoCut?: Edge): GraphNode[] =>
    strongComponents([...nodes], (edge) => isKept(edge, alsoCut))
      .filter(([first, second]) => second ?? first?.needs.some((edge) => edge.to === first && isKept(edge, alsoCut)))
      .flat();

  let loop: readonly Edge[] | undefined = firstLoop;
  while (loop?.length && cut.length < MOST_CUTS) {
    const written = loop.filter(({ kind }) => PREFERENCE[kind] < 2);
    const outermost = written.reduce((least, edge) => Math.min(least, depthOf(edge)), Infinity);
    const scored = (written.length ? written.filter((edge) => depthOf(edge) === outermost) : loop)
      .toSorted((a, b) => PREFERENCE[a.kind] - PREFERENCE[b.kind])
      .map((edge) => ({ edge, left: work < WORK_BUDGET ? stillKnotted(edge).length : Infinity }));
    cut.push(scored.reduce((best, each) => (each.left < best.left ? each : best)).edge);
    const [start] = stillKnotted();
    loop =
      start &&
      shortestPath(
        start,
        (node) => node === start,
        (edge) => isKept(edge),
      );
  }
  const withParallel = ({ from, to }: Edge): Edge[] => from.needs.filter((edge) => edge.to === to);
  return { edges: cut.flatMap(withParallel), complete: !loop?.length };
}
