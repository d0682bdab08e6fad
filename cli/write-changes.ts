import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { differingPaths } from '../analysis/index.js';
import { decodeText, InputError, isUtf8, type Files } from '../parser/index.js';
import { withSpareFile } from './output.js';
import { isInside, realTarget } from './paths.js';
import { isSystemError, reasonOf } from './system-errors.js';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const ANYONE_MAY_WRITE = 0o222;

interface Change {
  /** As the workspace names it. */
  readonly file: string;
  /** On disk, links followed. */
  readonly target: string;
  /** Undefined for a new file. */
  readonly read: string | undefined;
  /** Undefined for a file that goes. */
  readonly text: string | undefined;
}

const refusal = (reason: string): InputError => new InputError(`${reason}; nothing was written.`);

/** The same for every name of one file, be it a symbolic or a hard link. */
function identityOf(target: string): string {
  const stats = statSync(target, { bigint: true, throwIfNoEntry: false });
  return stats && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : target;
}

/** One change for each file on disk, under its own name where the workspace has that. */
function distinctChanges(base: string, before: Files, after: Files): Change[] {
  const changes = new Map<string, Change>();
  const realBase = realpathSync(base);
  for (const file of differingPaths(before, after)) {
    const target = realTarget(join(base, file));
    // A file with a second name is only emptied, which leaves no link dangling.
    const isLink = target !== join(realBase, file) || identityOf(target) !== target;
    const change = { file, target, read: before.get(file), text: isLink && !after.has(file) ? '' : after.get(file) };
    const identity = identityOf(target);
    const twin = changes.get(identity);
    if (twin && twin.text !== change.text)
      throw refusal(
        `${twin.file} and ${file} are one file, which would be changed in two ways. Apply one fix at a time`,
      );
    if (!twin || target === join(realBase, file)) changes.set(identity, change);
  }
  return [...changes.values()];
}

/** `after`, with a file that has several paths changed under only one of them. */
export function withoutAliases(base: string, before: Files, after: Files): Files {
  const files = new Map(before);
  for (const { file, text } of distinctChanges(base, before, after))
    if (text === undefined) files.delete(file);
    else files.set(file, text);
  return files;
}

function checkUnchanged({ file, target, read }: Change): void {
  const now = existsSync(target) ? readFileSync(target) : undefined;
  if (read === undefined) {
    if (now) throw refusal(`${file} exists already. Move it away`);
  } else if (!now || decodeText(now) !== read) throw refusal(`${file} has changed since it was read. Try again`);
  else if (!isUtf8(now, read)) throw refusal(`${file} is not UTF-8, which Terraform needs. Save it as UTF-8`);
}

/** The system lets root write such a file all the same. */
export function isMarkedReadOnly(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && !(stats.mode & ANYONE_MAY_WRITE);
}

function checkWritable({ file, target, read }: Change): void {
  if (read === undefined) return;

  try {
    accessSync(target, constants.W_OK);
  } catch {
    throw refusal(`${file} is read-only. Make it writable`);
  }
}

const NO_ROOM = new Set(['ENOSPC', 'EDQUOT', 'EFBIG']);

/** Tries the text on a spare file, since on a full disk even the old text may not go back in. */
function checkRoom(target: string, text: string): void {
  try {
    withSpareFile(target, text, 0o600);
  } catch (error) {
    // A file may be writable in a folder that is not.
    if (!isSystemError(error) || NO_ROOM.has(error.code ?? '')) throw error;
  }
}

/** In place, which keeps the file's owner, permissions and hard links. It is cut only once the new text is in. */
function overwrite(target: string, text: string): void {
  writeFileSync(target, text, { flag: 'r+' });
  truncateSync(target, Buffer.byteLength(text));
}

function write({ target, read, text }: Change, undo: (() => void)[]): void {
  if (text === undefined) {
    undo.push(() => writeFileSync(target, read ?? ''));
    return rmSync(target);
  }
  if (read !== undefined) {
    checkRoom(target, text);
    undo.push(() => overwrite(target, read));
    return overwrite(target, text);
  }
  const newFolder = mkdirSync(dirname(target), { recursive: true });
  if (newFolder) undo.push(() => rmSync(newFolder, { recursive: true }));
  writeFileSync(target, '', { flag: 'wx' });
  undo.push(() => rmSync(target));
  overwrite(target, text);
}

/** Takes back what was written, and says which file stopped the write. */
function rollBack(undo: readonly (() => void)[], { file }: Change, cause: unknown): InputError {
  const reason = `${file} cannot be written: ${reasonOf(cause)}`;
  let isRestored = true;
  for (const step of undo.toReversed()) {
    try {
      step();
    } catch {
      isRestored = false;
    }
  }
  return isRestored ? refusal(reason) : new InputError(`${reason}, and not every file could be put back as it was.`);
}

function passOn(signal: NodeJS.Signals): void {
  process.off(signal, passOn);
  process.kill(process.pid, signal);
}

/**
 * From now on Ctrl+C and its like wait until synchronous work is done, and then take their usual course. The listeners
 * stay, since removing one drops a signal that has arrived and is not yet handled.
 */
function deferInterrupts(): void {
  for (const signal of INTERRUPTS) if (!process.listeners(signal).includes(passOn)) process.on(signal, passOn);
  // Two turns of the event loop, so that a process with nothing else to do still polls for signals.
  setImmediate(() => setImmediate(() => undefined));
}

/** Writes all the changed files or none, and nothing outside `base`. */
export function writeChanges(base: string, before: Files, after: Files): void {
  const changes = distinctChanges(base, before, after);
  for (const change of changes) {
    if (!isInside(base, change.target)) throw refusal(`${change.file} is outside ${base}`);
    checkUnchanged(change);
    checkWritable(change);
  }
  deferInterrupts();
  const undo: (() => void)[] = [];
  for (const change of changes) {
    try {
      write(change, undo);
    } catch (error) {
      throw rollBack(undo, change, error);
    }
  }
}
