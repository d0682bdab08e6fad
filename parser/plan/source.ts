import * as z from 'zod/mini';
import { decodeText, joinPath } from '../source/index.js';
import { isConfigurationPath, isLocalSource, MANIFEST_PATH, printManifest, subfolderOf } from '../terraform/index.js';

const MODULES = z.array(z.object({ Key: z.string(), Source: z.optional(z.string()) }));
const SOURCE_ENTRY = /^tfconfig\/m-([^/]*)\/([^/]+)$/;

/** Each module's folder, from the root. The plan's own paths are not used, since they may be absolute. */
function foldersByKey(modulesText: string): Map<string, string> {
  const folders = new Map([['', '.']]);
  const callersFirst = MODULES.parse(JSON.parse(modulesText)).sort((a, b) => a.Key.length - b.Key.length);
  for (const { Key: key, Source: source = '' } of callersFirst) {
    const caller = folders.get(key.split('.').slice(0, -1).join('.')) ?? '.';
    if (key && isLocalSource(source)) folders.set(key, joinPath(caller, source));
    else if (key) folders.set(key, joinPath('.terraform/modules', key, subfolderOf(source)));
  }
  return folders;
}

/** The source that a plan file holds, laid out as `terraform init` leaves it. The root lies deep enough that no path leads upwards. */
export function readSource(entries: Readonly<Record<string, Uint8Array>>): {
  root: string;
  files: Map<string, string>;
} {
  const folders = foldersByKey(decodeText(entries['tfconfig/modules.json'] ?? new Uint8Array()));
  const levelsUp = Math.max(...[...folders.values()].map((folder) => folder.split('/').lastIndexOf('..') + 1));
  const root = joinPath('root/'.repeat(levelsUp));
  const files = new Map<string, string>();
  for (const [entry, bytes] of Object.entries(entries)) {
    const [, key, name = ''] = SOURCE_ENTRY.exec(entry) ?? [];
    const folder = key === undefined ? undefined : folders.get(key);
    if (folder !== undefined && isConfigurationPath(name)) files.set(joinPath(root, folder, name), decodeText(bytes));
  }
  const downloaded = [...folders].filter(([, folder]) => folder.startsWith('.terraform/'));
  if (downloaded.length) files.set(joinPath(root, MANIFEST_PATH), printManifest(new Map(downloaded)));
  return { root, files };
}
