// The public entry point `unknot/analysis`. Whatever is exported here must keep working in later releases.
import {
  applyEdits,
  checkOptions,
  chosenMove,
  describeAll,
  describeFix,
  describeMove,
  editsBetween,
  filesAfterMove,
  fixAll,
  fixesLeft,
  offeredSplits,
  refusalIfUnproved,
  toPatch,
  type Diagnosis,
  type FixReport,
  type MoveReport,
  type MoveRequest,
  type RefusedMove,
  type Splits,
} from '../analysis/index.js';
import type { Files } from '../parser/index.js';
import { analyseFiles, type Options } from './options.js';

export { openPlan, toMarkdown } from '../analysis/index.js';
export type {
  CycleReport,
  DataSourceReport,
  Diagnosis,
  FindingReport,
  FixReport,
  MoveRequest,
  RefusedMove,
  Safety,
  Split,
  Splits,
  Verdict,
} from '../analysis/index.js';
export { InputError } from '../parser/index.js';
export type { Options };

/** Everything that Unknot has to say about some files. Throws an `InputError` for input that it cannot use. */
export async function diagnose(files: Files, options: Options = {}): Promise<Diagnosis> {
  const analysis = await analyseFiles(files, options);
  checkOptions(analysis);
  return describeAll(analysis);
}

export interface FixOptions extends Options {
  /** Also applies the fixes that are `unverified` or `moves-state`, and makes a move that is `unverified`. */
  readonly unsafe?: boolean | undefined;
}

export interface Fixed {
  readonly files: Files;
  readonly patch: string;
  readonly fixes: readonly FixReport[];
  /** The fixes that `unsafe` would apply. */
  readonly left: readonly FixReport[];
  readonly cyclesLeft: number;
}

/** Applies the best safe fix again and again, to a copy of the files. Throws an `InputError` beside a syntax error. */
export async function fixCycles(files: Files, { unsafe, ...options }: FixOptions = {}): Promise<Fixed> {
  const start = await analyseFiles(files, options);
  const fixing = await fixAll(start, { unsafe });
  const { steps, result } = fixing;
  // Not the project's own files, which also hold what was made of the settings.
  const edited = applyEdits(files, editsBetween(start.files, result.files));
  return {
    files: edited,
    patch: toPatch(files, edited),
    fixes: steps.map((step) => describeFix(result, step)),
    left: unsafe ? [] : fixesLeft(fixing).map((fix) => describeFix(result, fix)),
    cyclesLeft: result.cycles.length,
  };
}

export interface Moved extends MoveReport {
  readonly files: Files;
  readonly patch: string;
}

/** Renames or moves blocks in a copy of the files, or says why that would not be sound. */
export async function move(
  files: Files,
  request: MoveRequest,
  { unsafe, ...options }: FixOptions = {},
): Promise<Moved | RefusedMove> {
  const given = new Map(files);
  const result = chosenMove(await analyseFiles(given, options), request);
  if ('refusal' in result) return result;
  const unproved = unsafe ? undefined : refusalIfUnproved(result, '`unsafe: true`');
  if (unproved) return unproved;
  const edited = filesAfterMove(given, result.fix);
  return { files: edited, patch: toPatch(given, edited), ...describeMove(result) };
}

/** Good places to cut a root in two. Each is a request that `move` takes. */
export async function findSplits(files: Files, options: Options = {}): Promise<Splits> {
  return offeredSplits(await analyseFiles(files, options));
}
