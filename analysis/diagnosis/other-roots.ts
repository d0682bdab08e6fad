import { buildConfiguration, InputError } from '../../parser/index.js';
import { examine } from '../cycles/index.js';
import type { Analysis } from './analyse.js';

/** The search stops once the roots so far have had this many nodes. */
const NODE_BUDGET = 60_000;

/** Root modules besides the diagnosed one that surely have a cycle. */
export function otherRootsWithCycles({ files, roots, root, modules }: Analysis): string[] {
  const found = [];
  let nodes = 0;
  for (const other of roots.filter((each) => each !== root && !files.has(each))) {
    if (nodes > NODE_BUDGET) break;
    try {
      const { configuration, cycles } = examine(buildConfiguration(files, other, modules));
      nodes += configuration.graph.nodes.length;
      if (cycles.some(({ certain }) => certain)) found.push(other);
    } catch (error) {
      // A root that is past a limit says so when it is chosen.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return found;
}
