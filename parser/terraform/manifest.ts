import { parse } from 'jsonc-parser';
import { array, object, optional, string } from 'zod/mini';
import { joinPath, type Files } from '../source/index.js';
import { MANIFEST_PATH } from './file-names.js';

export interface Installed {
  readonly folder: string;
  readonly source: string | undefined;
  readonly version: string | undefined;
}

/** What `terraform init` installed for each module call, by its key: `eks.kms` for `module.eks.module.kms`. */
export function readManifest(files: Files, root: string): Map<string, Installed> {
  const text = files.get(joinPath(root, MANIFEST_PATH));
  if (!text) return new Map();
  const entry = object({ Key: string(), Dir: string(), Source: optional(string()), Version: optional(string()) });
  const { data } = object({ Modules: array(entry) }).safeParse(parse(text));
  return new Map(
    data?.Modules.map(({ Key, Dir, Source, Version }) => [
      Key,
      { folder: joinPath(root, Dir), source: Source, version: Version },
    ]),
  );
}

/** `folders` gives each key's folder from the root. */
export function printManifest(folders: ReadonlyMap<string, string>): string {
  return JSON.stringify({ Modules: [...folders].map(([Key, Dir]) => ({ Key, Dir })) }, undefined, 2);
}
