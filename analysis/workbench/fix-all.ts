import { innerEdges, type Cycle } from '../cycles/index.js';
import { bulkFixes, fixesOfCycle, type Analysis } from '../diagnosis/index.js';
import type { TextEdit } from '../editing/index.js';
import type { Fix } from '../refactors/index.js';
import { analyseEdited } from './edited.js';

const MOST_STEPS = 500;
/** A step costs in proportion to its knot's edges. Past this many in all, the rest is left to another run. */
const EDGE_BUDGET = 1_000_000;

const STEPS_AFTER_FAILED_BULK = 8;

export interface Fixing {
  /** Each step's edits build on the step before. */
  readonly steps: readonly Fix[];
  readonly result: Analysis;
}

interface Controls {
  readonly isAllowed?: (fix: Fix) => boolean;
  /** Asked after each step. */
  readonly shouldGoOn?: (soFar: Fixing) => Promise<boolean>;
}

/** Fixes in sequence, and the edits that make them all at once. */
interface Round {
  readonly fixes: readonly Fix[];
  readonly edits: readonly TextEdit[];
}

/** Applies the best fix again and again, until no cycle has one. */
export async function fixAll(start: Analysis, { isAllowed = () => true, shouldGoOn }: Controls = {}): Promise<Fixing> {
  const steps: Fix[] = [];
  const hopeless = new Set<string>();
  let result = start;
  let work = 0;
  let nextBulkAt = 0;
  // Steps that leave their cycle standing count only once a later step has resolved it.
  let kept: Fixing = { steps: [], result: start };
  let unresolved = '';

  const nextRound = (cycle: Cycle, open: readonly Cycle[]): Round | undefined => {
    const bulk = steps.length >= nextBulkAt ? bulkFixes(result, open.slice(0, MOST_STEPS - steps.length)) : undefined;
    if (bulk?.fixes.length && bulk.fixes.every(isAllowed)) return bulk;
    if (bulk) nextBulkAt = steps.length + STEPS_AFTER_FAILED_BULK;
    const fix = fixesOfCycle(result, cycle).find((each) => each.edits.length && isAllowed(each));
    return fix && { fixes: [fix], edits: fix.edits };
  };

  while (steps.length < MOST_STEPS && work < EDGE_BUDGET) {
    const open = result.cycles.filter(({ certain, members }) => certain && !hopeless.has(members.join()));
    const [cycle] = open;
    if (!cycle) break;
    const round = nextRound(cycle, open);
    if (!round) {
      hopeless.add(cycle.members.join());
      if (steps.length > kept.steps.length) {
        hopeless.add(unresolved);
        steps.length = kept.steps.length;
        result = kept.result;
      }
      continue;
    }
    if (steps.length === kept.steps.length) unresolved = cycle.members.join();
    steps.push(...round.fixes);
    work += innerEdges(cycle.nodes).length;
    result = await analyseEdited(result, round.edits);
    const isGone = !result.cycles.some(({ members }) => members.some((id) => cycle.members.includes(id)));
    if (isGone || round.fixes.every(({ resolves }) => resolves)) kept = { steps: [...steps], result };
    if (shouldGoOn && !(await shouldGoOn({ steps, result }))) break;
  }
  return kept;
}
