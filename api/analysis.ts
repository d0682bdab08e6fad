// The public entry point `unknot/analysis`. Whatever is exported here must keep working in later releases.
import { analyse, describeFix, fixAll, toPatch, type FixReport, type Options } from '../analysis/index.js';
import type { Files } from '../parser/index.js';

export { diagnose, toMarkdown } from '../analysis/index.js';
export type { CycleReport, DataSourceReport, Diagnosis, FindingReport, FixReport, Options } from '../analysis/index.js';
export { InputError } from '../parser/index.js';

export interface Fixed {
  readonly files: Files;
  readonly patch: string;
  readonly fixes: readonly FixReport[];
  readonly cyclesLeft: number;
}

/** Applies the best fix again and again, to a copy of the files. */
export async function fixCycles(files: Files, options: Options = {}): Promise<Fixed> {
  const { steps, result } = await fixAll(await analyse(files, options));
  return {
    files: result.files,
    patch: toPatch(files, result.files),
    fixes: steps.map((step) => describeFix(result, step)),
    cyclesLeft: result.cycles.length,
  };
}
