// Tables that the user gave. They are files of the workspace, so a draft, a link and a simulation all carry them.
import { providerNames, type Files } from '../../../parser/index.js';
import type { ProviderTable } from './table.js';

const FOLDER = '.unknot/schemas/';

/** The last text that was read for each path. */
const parsed = new Map<string, { readonly text: string; readonly table: ProviderTable }>();

/** By the provider's name alone, since a fragment has no `required_providers` to give its namespace. */
const pathOf = (provider: string): string => `${FOLDER}${providerNames(provider).short}.json`;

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
  return new Map(tables.map((table) => [pathOf(table.provider), `${JSON.stringify(table, undefined, 2)}\n`]));
}

export function givenTable(files: Files, provider: string): ProviderTable | undefined {
  const path = pathOf(provider);
  const known = parsed.get(path);
  return known?.text === files.get(path) ? known?.table : undefined;
}

/** Whether the workspace has a table for the provider. Throws an `InputError` for one that is damaged. */
export async function loadGivenTable(files: Files, provider: string): Promise<boolean> {
  const path = pathOf(provider);
  const text = files.get(path);
  if (text === undefined) return false;
  if (givenTable(files, provider)) return true;
  const { parseTable } = await import('./compact.js');
  parsed.set(path, { text, table: parseTable(path, text) });
  return true;
}
