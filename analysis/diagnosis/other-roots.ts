import { buildConfiguration, joinPath, outcomeWithinLimits, UNIT_FILE } from '../../parser/index.js';
import { examine } from '../cycles/index.js';
import type { Analysis } from './analysis.js';

/** The search stops once the roots so far have had this many nodes. */
const NODE_BUDGET = 60_000;

/** Root modules besides the diagnosed one that surely have a cycle. */
export function otherRootsWithCycles({ files, roots, root, modules, between }: Analysis): string[] {
  const found = [];
  let nodes = 0;
  for (const other of roots.filter((each) => each !== root && !files.has(each))) {
    if (nodes > NODE_BUDGET) break;
    const folder = files.has(joinPath(other, UNIT_FILE)) ? between().modules.get(other)?.folder : other;
    const examined = outcomeWithinLimits(() => examine(buildConfiguration(files, folder ?? other, modules)));
    nodes += examined?.configuration.graph.nodes.length ?? 0;
    if (examined?.cycles.some(({ certain }) => certain)) found.push(other);
  }
  return found;
}
