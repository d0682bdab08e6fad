import { innerEdges } from '../cycles/index.js';
import { applyEdits, type Fix } from '../refactors/index.js';
import { analyse, type Analysis } from './analyse.js';
import { fixesOfCycle } from './remedies.js';

const MOST_STEPS = 500;
/** A step costs in proportion to its knot's edges. Past this many in all, the rest is left to another run. */
const EDGE_BUDGET = 1_000_000;

/** Applies the best fix again and again, until no cycle has one. Each step's edits build on the step before. */
export async function fixAll(
  start: Analysis,
  isAllowed: (fix: Fix) => boolean = () => true,
): Promise<{ steps: Fix[]; result: Analysis }> {
  const steps: Fix[] = [];
  const hopeless = new Set<string>();
  let result = start;
  let work = 0;
  while (steps.length < MOST_STEPS && work < EDGE_BUDGET) {
    const cycle = result.cycles.find(({ certain, members }) => certain && !hopeless.has(members.join()));
    if (!cycle) break;
    const fix = fixesOfCycle(result, cycle).find((each) => each.edits.length && isAllowed(each));
    if (!fix) {
      hopeless.add(cycle.members.join());
      continue;
    }
    steps.push(fix);
    work += innerEdges(cycle.nodes).length;
    result = await analyse(
      applyEdits(result.files, fix.edits),
      { ...result.options, root: result.root },
      result.modules,
    );
  }
  return { steps, result };
}
