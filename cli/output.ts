// Output either arrives whole, or fails the command.
import { chmodSync, fstatSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../parser/index.js';
import { realTarget } from './paths.js';
import { reasonOf } from './system-errors.js';

/** Node writes to a file once and ignores how much went in, so a disk that fills up would cut the output off unnoticed. */
export function insistOnWholeWrites(stream: NodeJS.WriteStream & { readonly fd: number }): void {
  if (!fstatSync(stream.fd).isFile()) return;
  stream._write = (chunk: Uint8Array, _encoding, done) => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

/** Calls `use` with a new file beside `target` that holds the text. Whatever is left of that file is removed. */
export function withSpareFile(target: string, text: string, mode: number, use?: (spare: string) => void): void {
  const spare = join(dirname(target), `.unknot-${crypto.randomUUID()}`);
  try {
    writeFileSync(spare, text, { flag: 'wx', mode, flush: true });
    use?.(spare);
  } finally {
    rmSync(spare, { force: true });
  }
}

/** Writes a file that the user named. An old one stays as it is unless all of the text fits. */
export function writeWhole(path: string, text: string): void {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) return writeFileSync(path, text);
    const target = realTarget(path);
    withSpareFile(target, text, old?.mode ?? 0o666, (spare) => {
      if (old) chmodSync(spare, old.mode);
      renameSync(spare, target);
    });
  } catch (error) {
    throw new InputError(`${path} cannot be written: ${reasonOf(error)}; nothing was written.`);
  }
}
