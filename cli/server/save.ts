import { timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { isSafePath, isSettingsPath } from '../../analysis/index.js';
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

/** `before` is the text that the page last saw on disk, and is absent for a new file. */
const EDITS = z.array(
  z.object({ path: z.string().check(z.refine(isSafePath)), before: z.optional(z.string()), after: z.string() }),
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

/** A fix adds configuration beside what is served, or in a new root just below it. */
function mayBeAdded(top: string, path: string, servedFolders: ReadonlySet<string>): boolean {
  const folder = folderOf(path);
  const isNewRoot = servedFolders.has(folderOf(folder)) && !existsSync(join(top, folder));
  const isBeside = servedFolders.has(folder) || isNewRoot;
  return (
    isBeside && (isSettingsPath(path) || (isInputPath(path) && (isConfigurationPath(path) || isVariablesPath(path))))
  );
}

function objection(top: string, { inputs }: Served, folders: ReadonlySet<string>, edit: Edit): string | undefined {
  const { path, before } = edit;
  if (isBorrowedPath(path)) return 'is a downloaded copy, which `terraform init` would replace';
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
    if (edit.before !== undefined) before.set(edit.path, edit.before);
    after.set(edit.path, edit.after);
  }
  writeChanges(top, before, after);
}
