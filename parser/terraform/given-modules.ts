import { parse } from 'jsonc-parser';
import { array, object, optional, string } from 'zod/mini';
import type { Files } from '../source/index.js';
import type { ModuleSource } from './module-source.js';

// Modules that were downloaded into the cache, or dropped on their node. They are found by source, so roots share them.
export const GIVEN_MODULES_FOLDER = '.unknot/modules';
const INDEX_PATH = `${GIVEN_MODULES_FOLDER}.json`;

/** It has a `folder`, or the reason why the download failed. */
export interface GivenModule {
  readonly source: string;
  readonly version?: string | undefined;
  readonly folder?: string | undefined;
  readonly failure?: string | undefined;
}

export const sourceKey = ({ source, version }: ModuleSource): string => (version ? `${source} ${version}` : source);

function parseIndex(text: string): GivenModule[] {
  const maybeText = optional(string());
  const given = object({ source: string(), version: maybeText, folder: maybeText, failure: maybeText });
  return array(given).safeParse(parse(text)).data ?? [];
}

/** By `sourceKey`. */
export function readGivenModules(files: Files): ReadonlyMap<string, GivenModule> {
  const text = files.get(INDEX_PATH);
  return new Map(text ? parseIndex(text).map((given) => [sourceKey(given), given]) : []);
}

/** The index with more modules in it, as an entry for `files`. */
export function givenModulesFile(files: Files, added: readonly GivenModule[]): [path: string, text: string] {
  const all = new Map([...readGivenModules(files), ...added.map((given) => [sourceKey(given), given] as const)]);
  return [INDEX_PATH, `${JSON.stringify([...all.values()], undefined, 2)}\n`];
}
