import { timingSafeEqual } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { isSafePath, isScriptPath, isSettingsPath } from '../../analysis/index.js';
import {
  checkSize,
  folderOf,
  InputError,
  isBorrowedPath,
  isConfigurationPath,
  isInputPath,
  isVariablesPath,
} from '../../parser/index.js';
import { isMarkedReadOnly, writeChanges } from '../write-changes.js';
import type { Served, ServedPath } from './served-path.js';

/** `before` is the text that the page last saw on disk, and is absent for a new file. `after` is absent for one that goes. */
const EDITS = z.array(
  z.object({
    path: z.string().check(z.refine(isSafePath)),
    before: z.optional(z.string()),
    after: z.optional(z.string()),
  }),
);
type Edit = z.infer<typeof EDITS>[number];

/** Another site cannot send this Origin, and another user of this machine has not seen the secret. */
export function isFromOwnPage({ headers }: IncomingMessage, secret: string): boolean {
  const given = Buffer.from(headers.authorization ?? '');
  const wanted = Buffer.from(`Bearer ${secret}`);
  return (
    headers.origin === `http://${headers.host}` && given.length === wanted.length && timingSafeEqual(given, wanted)
  );
}

export async function readEdits(request: IncomingMessage): Promise<Edit[]> {
  // Each text comes twice, as it was and as it will be.
  checkSize(1, Number(request.headers['content-length'] ?? Infinity) / 2);
  const { data } = EDITS.safeParse(await json(request).catch(() => undefined));
  if (!data) throw new InputError('The request does not hold a list of edits; nothing was written.');
  return data;
}

function isVacant(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return !stats || (stats.isDirectory() && !readdirSync(path).length);
}

/** A new module or root lies below or beside a served folder, or in a folder such as `modules` just below one. */
function isPlaceForNew(top: string, folder: string, servedFolders: ReadonlySet<string>): boolean {
  if (!isVacant(join(top, folder))) return false;
  let parent = folderOf(folder);
  while (parent !== '.' && isVacant(join(top, parent))) parent = folderOf(parent);
  if (servedFolders.has(parent) || servedFolders.has(folderOf(parent))) return true;
  return [...servedFolders].some((served) => folderOf(served) === parent);
}

/** A fix adds configuration, and the script that carries a state. */
function mayBeAdded(top: string, path: string, servedFolders: ReadonlySet<string>): boolean {
  const folder = folderOf(path);
  const isInput = isInputPath(path) && (isConfigurationPath(path) || isVariablesPath(path));
  if (!isInput && !isSettingsPath(path) && !isScriptPath(path)) return false;
  if (servedFolders.has(folder)) return true;
  const isHidden = folder.split('/').some((name) => name.startsWith('.'));
  return !isHidden && isPlaceForNew(top, folder, servedFolders);
}

/** The page does not hold scripts, so it cannot know that one is there already. */
function isSavedScript(top: string, { path, after }: Edit): boolean {
  const file = join(top, path);
  return isScriptPath(path) && existsSync(file) && readFileSync(file, 'utf8') === after;
}

function objection(top: string, { inputs }: Served, folders: ReadonlySet<string>, edit: Edit): string | undefined {
  const { path, before, after } = edit;
  if (isBorrowedPath(path)) return 'is a downloaded copy, which `terraform init` would replace';
  // Another kind of file, such as a variable file, may be in no repository.
  if (after === undefined && !isConfigurationPath(path))
    return 'is not configuration, so it is not deleted. Delete or rename it on disk, or undo that here';
  if (inputs.files.has(path)) return isMarkedReadOnly(join(top, path)) ? 'is read-only' : undefined;
  if (before !== undefined) return 'is not on disk, or is not served';
  return mayBeAdded(top, path, folders) ? undefined : 'is not configuration beside the served files';
}

/** Writes all the edits or none. */
export function save({ name, top, folders: modules }: ServedPath, served: Served, edits: readonly Edit[]): void {
  const { inputs, isWritable } = served;
  if (!isWritable) throw new InputError(`\`${name}\` holds a copy of its source, so nothing can be saved.`);
  const folders = new Set([inputs.folder ?? '.', ...modules, ...[...inputs.files.keys()].map(folderOf)]);
  const [before, after] = [new Map<string, string>(), new Map<string, string>()];
  for (const edit of edits) {
    const reason = objection(top, served, folders, edit);
    if (reason) throw new InputError(`\`${edit.path}\` ${reason}; nothing was written.`);
    if (isSavedScript(top, edit)) continue;
    if (edit.before !== undefined) before.set(edit.path, edit.before);
    if (edit.after !== undefined) after.set(edit.path, edit.after);
  }
  writeChanges(top, before, after);
  // A new root beside PATH would otherwise look deleted to the page that has just saved it.
  for (const path of after.keys()) if (isConfigurationPath(path)) modules.add(folderOf(path));
}
