import { analyse, looksLikeSchemas, openPlan, schemaFiles, workspacePath } from '../../analysis/index.js';
import { fromSavedText, isSafePath, type Restored } from '../../analysis/sharing/index.js';
import { isWorthNaming, isWorthReading } from '../../analysis/workbench/index.js';
import {
  checkSize,
  decodeText,
  fileName,
  holdsValues,
  InputError,
  inputKind,
  isInputPath,
  isTerragruntPath,
  isUtf8,
  looksLikePlanFile,
  UNIT_FILE,
  type Files,
} from '../../parser/index.js';

export interface Picked {
  /** Holds a `/` when the file was found in a folder, and not chosen by itself. */
  readonly path: string;
  readonly file: File;
}

export type Opened =
  | { readonly kind: 'saved'; readonly inputs: Restored }
  /** Provider schemas, which join the files that are open. */
  | { readonly kind: 'evidence'; readonly files: Files }
  | {
      readonly kind: 'files';
      readonly files: Files;
      readonly notUtf8: readonly string[];
      readonly skipped: readonly string[];
    };

interface Entry {
  readonly path: string;
  readonly text: string;
  readonly wasUtf8: boolean;
  readonly isOfPlan?: true;
}

const NOTHING =
  'There is no .tf, .tf.json or .tofu file among these. Open a Terraform folder, a zip of one, or `terraform graph` output.';
const SAVED_DIAGNOSIS = /^\uFEFF?\{\s*"version":\s*\d+,\s*"files"/;

const isZip = (path: string): boolean => /\.zip$/i.test(path);

function isWanted(path: string, isAlone: boolean): boolean {
  if (path.includes('/')) return isWorthReading(path);
  return isAlone || isWorthReading(path) || /\.(zip|dot|gv|txt|log|json)$|plan/i.test(path);
}

/** State among other files is left out. Alone, it is answered with what to open instead. */
async function planOrSkipped(path: string, bytes: Uint8Array, isAlone: boolean): Promise<Files | undefined> {
  if (isZip(path) && !looksLikePlanFile(bytes)) return undefined;
  return !isAlone && inputKind(decodeText(bytes)) === 'state' ? new Map() : openPlan(path, bytes);
}

async function readEntries(picked: readonly Picked[]): Promise<{ entries: Entry[]; skipped: string[] }> {
  const wanted = picked.filter(({ path }) => isWanted(path, picked.length === 1));
  const skipped = picked.map(({ path }) => path).filter((path) => !isWanted(path, picked.length === 1));
  checkSize(
    wanted.length,
    wanted.reduce((sum, { path, file }) => sum + (isZip(path) ? 0 : file.size), 0),
  );
  const entries: Entry[] = [];
  let size = 0;
  const add = (path: string, bytes: Uint8Array): void => {
    checkSize(entries.length + 1, (size += bytes.length));
    const text = decodeText(bytes);
    if (isSafePath(path) && !holdsValues(inputKind(text))) entries.push({ path, text, wasUtf8: isUtf8(bytes, text) });
    else skipped.push(path);
  };
  for (const { path, file } of wanted) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const plan = isWorthReading(path) ? undefined : await planOrSkipped(path, bytes, picked.length === 1);
    if (plan) {
      if (!plan.size) skipped.push(path);
      for (const [inner, text] of plan) entries.push({ path: inner, text, wasUtf8: true, isOfPlan: true });
      continue;
    }
    if (!isZip(path)) {
      add(path, bytes);
      continue;
    }
    const { unzip } = await import('./unzip.js');
    const unzipped = await unzip(path, bytes, isWorthReading);
    for (const entry of unzipped.entries) add(...entry);
    skipped.push(...unzipped.passedOver.filter(isWorthNaming));
  }
  return { entries, skipped };
}

/** The folder that was picked or zipped, which is no part of its files' paths. */
function sharedFolder(entries: readonly Entry[]): string {
  if (entries.some(({ isOfPlan }) => isOfPlan)) return '';
  const prefix = `${entries[0]?.path.split('/')[0] ?? ''}/`;
  return entries.every(({ path }) => path.startsWith(prefix)) ? prefix : '';
}

/** Throws the reason, so that files with nothing to diagnose replace nothing. */
async function refuseUnusable(files: Files): Promise<void> {
  const isUsable = [...files.values()].some((text) =>
    ['hcl', 'json', 'dot', 'cycle-error', 'plan-outline'].includes(inputKind(text)),
  );
  if (!isUsable) await analyse(files);
}

export async function readPicked(picked: readonly Picked[]): Promise<Opened> {
  const { entries, skipped } = await readEntries(picked);
  const [first] = entries;
  if (!first) throw new InputError(NOTHING);
  if (entries.length === 1 && (first.path.endsWith('.unknot.json') || SAVED_DIAGNOSIS.test(first.text)))
    return { kind: 'saved', inputs: fromSavedText(first.text, first.path) };
  if (entries.length === 1 && looksLikeSchemas(first.text))
    return { kind: 'evidence', files: await schemaFiles(first.path, first.text) };
  const hasUnits = entries.some(({ path }) => fileName(path) === UNIT_FILE);
  // Other JSON may hold anything, and HCL in a folder without Terragrunt is another tool's.
  const isStray = ({ path, text, isOfPlan }: Entry): boolean =>
    !isOfPlan &&
    entries.length > 1 &&
    (isTerragruntPath(path)
      ? !hasUnits
      : !isWorthReading(path) && path.endsWith('.json') && inputKind(text) === 'other');
  const kept = entries.filter((entry) => !isStray(entry));
  // A folder holds all sorts, but a file that was chosen by itself is expected to count.
  skipped.push(...entries.filter((entry) => !entry.path.includes('/') && isStray(entry)).map(({ path }) => path));
  const folder = sharedFolder(kept);
  const inside = (path: string): string => (path.startsWith(folder) ? path.slice(folder.length) : path);
  const pathOf = ({ path, text }: Entry): string =>
    hasUnits && isInputPath(path) ? inside(path) : workspacePath(inside(path), text);
  const files = new Map(kept.map((entry) => [pathOf(entry), entry.text]));
  await refuseUnusable(files);
  const notUtf8 = kept.filter(({ wasUtf8 }) => !wasUtf8).map(pathOf);
  return { kind: 'files', files, notUtf8, skipped: skipped.map(inside) };
}

/** The files of a module that was dropped on its node. */
export async function readModule(picked: readonly Picked[]): Promise<Files> {
  const { entries } = await readEntries(picked);
  const folder = sharedFolder(entries);
  return new Map(entries.map(({ path, text }) => [path.slice(folder.length), text]));
}
