import { analyse, summarise } from '../../analysis/index.js';
import type { Stages } from './stages.js';

/** Milliseconds. After a quicker load, edits are quick as it is. After a slower one, a round would hold up the user. */
const WORTHWHILE_LOAD = { least: 150, most: 1500 };
const LONGEST_ROUND = 120;
const ROUNDS = 5;
/** The picture comes first, and between rounds the compiler and the page get their turn. */
const PAUSES = { first: 600, later: 50 };

let hasRehearsed = false;

const pause = (time: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, time));

/**
 * The first edits after a load would meet code that the browser has not optimised yet, and take twice as long. So the
 * idle worker goes through a few edits of the root module, and throws the results away. Any real change ends that.
 */
export async function rehearseEdits(stages: Readonly<Stages>, loadTime: number): Promise<void> {
  const { base, revision } = stages;
  if (base?.analysis.subject.kind !== 'configuration') return;
  if (loadTime < WORTHWHILE_LOAD.least || loadTime > WORTHWHILE_LOAD.most) return;
  if (hasRehearsed) return;
  hasRehearsed = true;
  const { files, options, root, modules } = base.analysis;
  const untouched = new Map(modules);
  untouched.delete(root);
  for (let round = 0; round < ROUNDS; round++) {
    await pause(round ? PAUSES.later : PAUSES.first);
    if (stages.latest !== revision) return;
    const start = performance.now();
    summarise(await analyse(new Map(files), { ...options, onProgress: undefined }, untouched));
    if (performance.now() - start > LONGEST_ROUND) return;
  }
}
