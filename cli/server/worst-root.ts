import { analyse, findingsIn, type Analysis } from '../../analysis/index.js';
import { InputError, type Files, type Severity } from '../../parser/index.js';

/** The page waits for the answer, so the search stops once the roots so far have had this many nodes. */
const NODE_BUDGET = 200_000;

const GRAVITY = { cycle: 4, error: 3, possibleCycle: 2, warning: 1, none: 0 };

function gravityOf(analysis: Analysis): number {
  if (analysis.cycles.some(({ certain }) => certain)) return GRAVITY.cycle;
  const problems = [...analysis.diagnostics, ...findingsIn(analysis)];
  const has = (wanted: Severity): boolean => problems.some(({ severity }) => severity === wanted);
  if (has('error')) return GRAVITY.error;
  if (analysis.cycles.length) return GRAVITY.possibleCycle;
  return has('warning') ? GRAVITY.warning : GRAVITY.none;
}

/** The first root with the gravest problem. Undefined when there is no choice, or no problem. */
export async function worstRoot(files: Files, roots: readonly string[]): Promise<string | undefined> {
  if (roots.length < 2) return undefined;
  let worst: { root?: string; gravity: number } = { gravity: GRAVITY.none };
  let nodes = 0;
  for (const root of roots) {
    if (worst.gravity === GRAVITY.cycle || nodes > NODE_BUDGET) break;
    try {
      const analysis = await analyse(files, { root });
      nodes += analysis.graph.nodes.length;
      const gravity = gravityOf(analysis);
      if (gravity > worst.gravity) worst = { root, gravity };
    } catch (error) {
      // A root that is past a limit says so when it is chosen.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return worst.root;
}
