// Tables that the user gave. They are files of the workspace, so a draft, a link and a simulation all carry them.
import { providerNames, type Files } from '../../../parser/index.js';
import type { ProviderTable } from './table.js';

const FOLDER = '.unknot/schemas/';

/** By the provider's name alone, since a fragment has no `required_providers` to give its namespace. */
export const givenTablePath = (provider: string): string => `${FOLDER}${providerNames(provider).short}.json`;

export const isGivenTablePath = (path: string): boolean => path.startsWith(FOLDER);

/** Whether the text starts as the output of `terraform providers schema -json` does. */
export function looksLikeSchemas(text: string): boolean {
  return /^\s*\{[^{]*"provider_schemas"\s*:/.test(text.slice(0, 500));
}

/** The output of `terraform providers schema -json`, as a table for each provider. Throws an `InputError`. */
export async function readSchemas(name: string, text: string): Promise<ProviderTable[]> {
  const { compactSchemas } = await import('./compact.js');
  return compactSchemas(name, text);
}

/** The files to add to a workspace, so that it uses the schemas in that output. Throws an `InputError`. */
export async function schemaFiles(name: string, text: string): Promise<Files> {
  const tables = await readSchemas(name, text);
  return new Map(tables.map((table) => [givenTablePath(table.provider), `${JSON.stringify(table, undefined, 2)}\n`]));
}

/** Throws an `InputError` for one that is damaged. */
export async function readGivenTable(path: string, text: string): Promise<ProviderTable> {
  const { parseTable } = await import('./compact.js');
  return parseTable(path, text);
}
