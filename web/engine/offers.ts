import { findFix } from '../../analysis/index.js';
import { fixAll, stepOf, type Fixing, type Offer } from '../../analysis/workbench/index.js';
import type { Stages } from './stages.js';

/** Between steps the worker reads its messages this often, so that it answers the page and learns of newer text. */
const BREATH = 50;

export function offerFix({ shown, revision }: Stages, id: string): Offer {
  const fix = shown && findFix(shown.analysis, id);
  return { revision, steps: fix ? [stepOf(fix)] : [] };
}

export async function offerAll(stages: Stages, onProgress: (cyclesLeft: number) => void): Promise<Offer> {
  const { shown, revision } = stages;
  if (!shown) return { revision, steps: [] };
  let lastBreath = performance.now();
  const shouldGoOn = async ({ result }: Fixing): Promise<boolean> => {
    if (performance.now() - lastBreath < BREATH) return true;
    onProgress(result.cycles.length);
    await new Promise((resolve) => setTimeout(resolve));
    lastBreath = performance.now();
    return stages.latest === revision;
  };
  const { steps } = await fixAll(shown.analysis, { shouldGoOn });
  return { revision, steps: steps.map(stepOf) };
}
