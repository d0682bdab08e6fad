import { strToU8, zipSync } from 'fflate';
import { toPatch } from '../../analysis/index.js';
import { filesAt, type ChangedFile } from '../../analysis/workbench/index.js';

export function patchOf(changes: readonly ChangedFile[]): string {
  return toPatch(filesAt('before', changes), filesAt('after', changes));
}

export function zipOf(changes: readonly ChangedFile[]): Uint8Array<ArrayBuffer> {
  const entries = [...filesAt('after', changes)].map(([path, text]) => [path, strToU8(text)] as const);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}
