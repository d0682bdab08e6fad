import { folderOf, inputKind, isConfigurationPath, type Files } from '../../parser/index.js';
import { ALL_ROOTS, analyse } from '../diagnosis/index.js';
import { isDocument, isVariablesFile, memorySource, NO_SETTINGS } from '../project/index.js';
import { readPicked, type Picked, type PickedFile } from '../project/picked/index.js';
import { fromSavedText, type Restored } from '../sharing/index.js';
import type { LiveHost } from './live-host.js';

export type Opened =
  | { readonly kind: 'saved'; readonly inputs: Restored }
  /** Variable files by themselves join the root on show, which is in `folder`. */
  | { readonly kind: 'variables'; readonly files: Files; readonly folder: string }
  | (Picked & { readonly kind: 'evidence' })
  | (Picked & { readonly kind: 'files'; readonly root: string | undefined });

function isUsable(text: string): boolean {
  const kind = inputKind(text);
  return kind === 'hcl' || kind === 'json' || isDocument(kind);
}

/** Throws the reason, so that files with nothing to diagnose replace nothing. */
async function refuseUnusable(host: LiveHost, files: Files): Promise<void> {
  if (![...files.values()].some(isUsable))
    await analyse(await host.open(memorySource(files), { files, isLenient: true }));
}

/** A plan that merely lies in a folder may be old, so the folder opens on its source, as it does for `check`. */
async function rootToOpen(
  host: LiveHost,
  { files, folder, plans }: Picked & { kind: 'files' },
): Promise<string | undefined> {
  const [first] = plans;
  const chosen = plans.find(({ wasChosen }) => wasChosen);
  if (chosen || !first) return chosen?.root;
  const project = await host.open(memorySource(files), { files, folder, settings: NO_SETTINGS });
  return project.roots[0] ?? first.root;
}

/** What picked files stand for, beside those that are open. Throws an `InputError` when none of them counts. */
export async function openPicked(host: LiveHost, picked: readonly PickedFile[]): Promise<Opened> {
  const files = host.files();
  const root = host.snapshot()?.base.analysis.root ?? '.';
  const folder = files.has(root) || root === ALL_ROOTS ? folderOf(root) : root;
  const read = await readPicked(picked, { files, folder }, host.open);
  if (read.kind === 'saved') return { kind: 'saved', inputs: fromSavedText(read.text, read.name) };
  if (read.kind === 'evidence') return read;
  const areVariables = read.folder === undefined && !read.plans.length && [...read.files.keys()].every(isVariablesFile);
  if (areVariables && read.files.size && [...files.keys()].some(isConfigurationPath))
    return { kind: 'variables', files: read.files, folder };
  await refuseUnusable(host, read.files);
  return { ...read, root: await rootToOpen(host, read) };
}
