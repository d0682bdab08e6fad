// The public entry point `unknot/analysis`. Whatever is exported here must keep working in later releases.
import { diagnose as diagnoseFiles, type Diagnosis } from '../analysis/index.js';
import { analyse, describeFix, toPatch, type FixReport, type Options } from '../analysis/index.js';
import { fixAll } from '../analysis/workbench/index.js';
import type { Files } from '../parser/index.js';

export { openPlan, toMarkdown } from '../analysis/index.js';
export type { CycleReport, DataSourceReport, Diagnosis, FindingReport, FixReport, Options } from '../analysis/index.js';
export { InputError } from '../parser/index.js';

/** Everything that Unknot has to say about some files. Throws an `InputError` for input that it cannot use. */
export function diagnose(files: Files, options: Options = {}): Promise<Diagnosis> {
  // A copy, since what is worked out is kept for each map, and the caller may change this one.
  return diagnoseFiles(new Map(files), options);
}

export interface Fixed {
  readonly files: Files;
  readonly patch: string;
  readonly fixes: readonly FixReport[];
  readonly cyclesLeft: number;
}

/** Applies the best fix again and again, to a copy of the files. */
export async function fixCycles(files: Files, options: Options = {}): Promise<Fixed> {
  const { steps, result } = await fixAll(await analyse(new Map(files), options));
  return {
    files: result.files,
    patch: toPatch(files, result.files),
    fixes: steps.map((step) => describeFix(result, step)),
    cyclesLeft: result.cycles.length,
  };
}
