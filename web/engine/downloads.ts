import { strToU8, zipSync } from 'fflate';
import { toPatch } from '../../analysis/index.js';
import { filesAt, type ChangedFile } from '../../analysis/workbench/index.js';

export function patchOf(changes: readonly ChangedFile[]): string {
  return toPatch(filesAt('before', changes), filesAt('after', changes));
}

/** Unzipping deletes nothing, so the zip says what to delete. */
export function zipOf(changes: readonly ChangedFile[]): Uint8Array<ArrayBuffer> {
  const files = new Map(filesAt('after', changes));
  const deleted = changes.filter(({ after }) => after === undefined).map(({ path }) => path);
  const advice = 'These files were renamed or deleted. Delete them, and then this list, or Terraform reads them too.';
  if (deleted.length) files.set('DELETE-THESE-FILES.txt', `${advice}\n\n${deleted.join('\n')}\n`);
  return new Uint8Array(zipSync(Object.fromEntries([...files].map(([path, text]) => [path, strToU8(text)]))));
}
