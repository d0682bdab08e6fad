import {
  folderOf,
  InputError,
  isBorrowedPath,
  isConfigurationPath,
  isInputPath,
  isWithinFolder,
  joinPath,
  type Files,
} from '../../../parser/index.js';
import { isOutlinePath } from '../file-names.js';
import type { FileSource } from '../file-source.js';
import { portableFiles, withSafePaths } from '../portable.js';
import type { Open } from '../project.js';
import { excludedAmong } from './excluded.js';
import { pickedSource, type PickedFile } from './picked-file.js';
import { placePlan, rootOfPlan } from './plans.js';
import { sortPicked, type PickedPlan, type Sorted } from './sort.js';
import { unpack } from './unpack.js';

export type { PickedFile } from './picked-file.js';

/** What is open in the page already, which picked files may join. */
export interface AlreadyOpen {
  readonly files: Files;
  /** The folder of the root on show. */
  readonly folder: string;
}

export interface PlacedPlan {
  /** The plan file's own path. */
  readonly name: string;
  /** Where its outline is, which is the root that shows it. */
  readonly root: string;
  readonly wasChosen: boolean;
}

export type Picked =
  | { readonly kind: 'saved'; readonly name: string; readonly text: string }
  /** Provider schemas and plans without source, which join the files that are open. */
  | { readonly kind: 'evidence'; readonly files: Files; readonly plans: readonly PlacedPlan[] }
  | {
      readonly kind: 'files';
      readonly files: Files;
      /** For a folder or a zip: the one in it that holds all the configuration. */
      readonly folder: string | undefined;
      /** A folder or a zip is whole. Of loose files nothing is known. */
      readonly isFragment: false | undefined;
      readonly plans: readonly PlacedPlan[];
      readonly notUtf8: readonly string[];
      readonly skipped: readonly string[];
    };

const NOTHING =
  'There is no .tf, .tf.json or .tofu file among these. Open a Terraform folder, a zip of one, or `terraform graph` output.';

const hasConfiguration = (files: Files): boolean => [...files.keys()].some(isConfigurationPath);

function folderHolding(files: Files): string {
  const folders = [...files.keys()].filter((path) => isInputPath(path) && !isBorrowedPath(path)).map(folderOf);
  let shared = folders[0] ?? '.';
  while (!folders.every((folder) => isWithinFolder(folder, shared))) shared = folderOf(shared);
  return shared;
}

async function placePlans(
  files: Map<string, string>,
  plans: readonly PickedPlan[],
  folder: string,
): Promise<PlacedPlan[]> {
  const placed: PlacedPlan[] = [];
  // Those that bring their source go first, so that the others can find it.
  for (const plan of plans.toSorted((a, b) => Number(b.files.size > 1) - Number(a.files.size > 1))) {
    const { path: name, wasChosen } = plan;
    const root = await placePlan(files, plan, wasChosen ? folder : folderOf(name), plans.length > 1 || !wasChosen);
    placed.push({ name, root, wasChosen });
  }
  return placed;
}

/** The plans that are open, and that these files are the source of. */
async function plansAwaiting({ files: open }: AlreadyOpen, files: Files): Promise<PickedPlan[]> {
  const source = [...open].filter(([path]) => isConfigurationPath(path));
  const plans: PickedPlan[] = [];
  for (const [path, outline] of open) {
    if (!isOutlinePath(path)) continue;
    const name = path.replace(/\.?plan-outline\.json$/, '').replace(/\/$/, '') || 'plan.json';
    const held = new Map([...source, [joinPath(folderOf(path), 'plan-outline.json'), outline]]);
    const plan = { path: name, files: held, wasChosen: true };
    if ((await rootOfPlan(files, plan)) !== undefined) plans.push(plan);
  }
  return plans;
}

/** A plan without source joins any. One with its own joins only what it was made from, and else takes its place. */
async function joinOpenFiles(plans: readonly PickedPlan[], { files }: AlreadyOpen): Promise<boolean> {
  for (const plan of plans) {
    const joins = plan.files.size === 1 ? hasConfiguration(files) : (await rootOfPlan(files, plan)) !== undefined;
    if (!joins) return false;
  }
  return true;
}

/** With the files that the settings and the functions name. What stops that is said once the files are open. */
async function withNamedFiles(
  files: Files,
  source: FileSource,
  folder: string | undefined,
  open: Open,
): Promise<Files> {
  try {
    return await portableFiles(await open(source, { files, folder, isLenient: true }));
  } catch (error) {
    if (error instanceof InputError) return files;
    throw error;
  }
}

async function asEvidence({ tables, plans }: Sorted, already: AlreadyOpen): Promise<Picked> {
  const joined = new Map([...already.files, ...tables]);
  const placed = await placePlans(joined, plans, already.folder);
  const files = new Map([...joined].filter(([path, text]) => tables.has(path) || already.files.get(path) !== text));
  return { kind: 'evidence', files, plans: placed };
}

/** Decides which of the files that were chosen or dropped count. Throws an `InputError` when none does. */
export async function readPicked(picked: readonly PickedFile[], already: AlreadyOpen, open: Open): Promise<Picked> {
  const unpacked = await unpack(picked);
  const isExcluded = await excludedAmong(unpacked.found);
  const sorted = await sortPicked({ ...unpacked, found: unpacked.found.filter(({ path }) => !isExcluded(path)) });
  const { saved, tables, plans, notUtf8 } = sorted;
  if (saved) return { kind: 'saved', ...saved };
  if (!sorted.files.size && !tables.size && !plans.length) throw new InputError(NOTHING);
  if (!sorted.files.size && (await joinOpenFiles(plans, already))) return asEvidence(sorted, already);

  const folder = unpacked.found.length ? folderHolding(sorted.files) : undefined;
  const source = pickedSource([...unpacked.found, ...unpacked.loose]);
  const named = await withNamedFiles(new Map([...sorted.files, ...tables]), source, folder, open);
  const files = new Map(withSafePaths(named, sorted.skipped));
  const awaiting = plans.some(({ wasChosen }) => wasChosen) ? [] : await plansAwaiting(already, files);
  const placed = await placePlans(files, [...awaiting, ...plans], folder ?? '.');
  const skipped = sorted.skipped.filter((path) => !files.has(path));
  const isFragment = folder === undefined ? undefined : false;
  return { kind: 'files', files, folder, isFragment, plans: placed, notUtf8, skipped };
}

/** The files of a module that was dropped on its node. */
export async function readPickedModule(picked: readonly PickedFile[]): Promise<Files> {
  return (await sortPicked(await unpack(picked))).files;
}
