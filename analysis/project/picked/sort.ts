import {
  checkSize,
  decodeText,
  holdsValues,
  InputError,
  inputKind,
  isBorrowedPath,
  isInputPath,
  isTerragruntEntry,
  isTerragruntPath,
  isUtf8,
  type Files,
} from '../../../parser/index.js';
import { isPlanPath, isSafePath, isStatePath, isWorthKeeping } from '../file-names.js';
import { openPlan, readLooseFile } from '../loose-file.js';
import { transcriptOf } from '../printed-text.js';
import type { PickedFile } from './picked-file.js';
import type { Unpacked } from './unpack.js';

export interface PickedPlan {
  /** The plan file's own path. */
  readonly path: string;
  readonly files: Files;
  readonly wasChosen: boolean;
}

/** Picked files by what they are. */
export interface Sorted {
  readonly files: Map<string, string>;
  readonly plans: PickedPlan[];
  readonly tables: Map<string, string>;
  /** What the user may expect to count, and does not. */
  readonly skipped: string[];
  readonly notUtf8: string[];
  saved?: { readonly name: string; readonly text: string };
}

const MAY_BE_EVIDENCE = /\.(dot|gv|txt|log|out|md|jsonl?|ndjson)$|plan|^[^.]+$/i;

function keep(sorted: Sorted, path: string, text: string, bytes: Uint8Array): void {
  if (!isSafePath(path) || holdsValues(inputKind(text))) return void sorted.skipped.push(path);
  sorted.files.set(path, text);
  if (!isUtf8(bytes, text)) sorted.notUtf8.push(path);
}

function holdsOnlyValues(text: string): boolean {
  const kind = inputKind(text);
  return kind === 'state' || (kind === 'printed' && !transcriptOf(text));
}

async function sortLoose(sorted: Sorted, { path, bytes: read }: PickedFile, isAlone: boolean): Promise<void> {
  const bytes = read();
  // Alone, these are answered with what to open instead.
  if (!isAlone && holdsOnlyValues(decodeText(bytes))) return void sorted.skipped.push(path);
  const file = await readLooseFile(path, bytes, () => sorted.files);
  switch (file.kind) {
    case 'plan':
      return void sorted.plans.push({ path, files: file.files, wasChosen: true });
    case 'schemas':
      return file.files.forEach((text, name) => sorted.tables.set(name, text));
    case 'saved':
      if (isAlone) sorted.saved = { name: path, text: file.text };
      else sorted.skipped.push(path);
      return;
    case 'text': {
      const isStray = !isAlone && ['other', 'binary', 'empty'].includes(inputKind(file.text));
      return isStray ? void sorted.skipped.push(path) : keep(sorted, file.path, file.text, bytes);
    }
  }
}

/** A damaged plan that merely lies in the folder is named, and stops nothing. */
async function sortFoundPlan(sorted: Sorted, { path, size, bytes }: PickedFile): Promise<void> {
  try {
    checkSize(1, size);
    const files = await openPlan(path, bytes(), sorted.files);
    if (files) sorted.plans.push({ path, files, wasChosen: false });
    else if (path.includes('tfplan')) sorted.skipped.push(path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    sorted.skipped.push(path);
  }
}

export async function sortPicked({ loose, found }: Unpacked): Promise<Sorted> {
  const sorted: Sorted = { files: new Map(), plans: [], tables: new Map(), skipped: [], notUtf8: [] };
  const isAlone = loose.length === 1 && !found.length;
  const all = [...loose, ...found];
  const hasUnits = all.some(({ path }) => isTerragruntEntry(path));
  // HCL in a folder without Terragrunt is another tool's.
  const isSource = ({ path }: PickedFile): boolean => isWorthKeeping(path) && (hasUnits || !isTerragruntPath(path));
  const isRead = (file: PickedFile): boolean =>
    isAlone || (!isInputPath(file.path) && !isSource(file) && MAY_BE_EVIDENCE.test(file.path));

  const source = isAlone ? [] : all.filter(isSource);
  const evidence = loose.filter(isRead);
  checkSize(
    source.length + evidence.length,
    [...source, ...evidence].reduce((sum, { size }) => sum + size, 0),
  );
  for (const file of source) {
    const bytes = file.bytes();
    keep(sorted, file.path, decodeText(bytes), bytes);
  }
  for (const file of evidence) await sortLoose(sorted, file, isAlone);
  for (const file of loose) if (!isRead(file) && !isSource(file)) sorted.skipped.push(file.path);
  for (const file of found.filter(({ path }) => !isBorrowedPath(path))) {
    if (isStatePath(file.path)) sorted.skipped.push(file.path);
    else if (isPlanPath(file.path)) await sortFoundPlan(sorted, file);
  }
  return sorted;
}
