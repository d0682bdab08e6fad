import { analyse, summarise } from '../../analysis/index.js';
import type { Stages } from './stages.js';

/** Milliseconds. After a quicker load, edits are quick as it is. After a slower one, a round would hold up the user. */
const WORTHWHILE_LOAD = { least: 150, most: 1500 };
const LONGEST_ROUND = 120;
/** Before each round. The picture comes first, and between rounds the compiler and the page get their turn. */
const PAUSES = [600, 50, 50, 50, 50];

/**
 * The first edits after a load would meet code that the browser has not optimised yet, and take half as long again. So
 * the idle worker diagnoses a few times more, as if the root module were edited. Any real change ends that.
 */
export async function rehearseEdits(stages: Stages, loadTime: number): Promise<void> {
  const { base, revision, hasRehearsed } = stages;
  if (hasRehearsed || base?.analysis.subject.kind !== 'configuration') return;
  if (loadTime < WORTHWHILE_LOAD.least || loadTime > WORTHWHILE_LOAD.most) return;
  stages.hasRehearsed = true;
  const { files, options, root, modules, cycles } = base.analysis;
  // Trying a cycle's fixes has rebuilt the graph already, and would make each round long.
  if (cycles.length) return;
  const untouched = new Map(modules);
  untouched.delete(root);
  for (const pause of PAUSES) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (stages.latest !== revision) return;
    const start = performance.now();
    summarise(await analyse(new Map(files), options, untouched));
    if (performance.now() - start > LONGEST_ROUND) return;
  }
}
