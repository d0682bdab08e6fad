// Terraform follows the links to a module's folder first, so a source with `../` starts from where that really is.
import { parse } from 'jsonc-parser';
import { record, string } from 'zod/mini';
import type { Files } from '../source/index.js';

export const LINKED_FOLDERS = '.unknot/links.json';

/** The real place of each folder for which it matters. */
export function readLinkedFolders(files: Files): Map<string, string> {
  const text = files.get(LINKED_FOLDERS);
  const read = text ? record(string(), string()).safeParse(parse(text)).data : undefined;
  return new Map(Object.entries(read ?? {}));
}

export function printLinkedFolders(links: Iterable<readonly [folder: string, real: string]>): string {
  return `${JSON.stringify(Object.fromEntries(links), undefined, 2)}\n`;
}
