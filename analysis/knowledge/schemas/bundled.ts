import type { ReplacementTable } from './replacements.js';
import terraformReplacements from './replacements/terraform.json' with { type: 'json' };
import type { Schema } from './schema.js';
import { openTable, schemaInTable, type ProviderTable } from './table.js';
import terraform from './tables/terraform.json' with { type: 'json' };

/** Each is a chunk of its own in the build. `npm run schemas` renews the table of every provider named here. */
const IMPORTS: Readonly<Record<string, () => Promise<{ default: ProviderTable }>>> = {
  archive: () => import('./tables/archive.json'),
  aws: () => import('./tables/aws.json'),
  azuread: () => import('./tables/azuread.json'),
  azurerm: () => import('./tables/azurerm.json'),
  cloudinit: () => import('./tables/cloudinit.json'),
  external: () => import('./tables/external.json'),
  google: () => import('./tables/google.json'),
  helm: () => import('./tables/helm.json'),
  http: () => import('./tables/http.json'),
  kubernetes: () => import('./tables/kubernetes.json'),
  local: () => import('./tables/local.json'),
  null: () => import('./tables/null.json'),
  random: () => import('./tables/random.json'),
  time: () => import('./tables/time.json'),
  tls: () => import('./tables/tls.json'),
};

/** For each of those providers that has resources. */
const REPLACEMENTS: Readonly<Record<string, () => Promise<{ default: ReplacementTable }>>> = {
  archive: () => import('./replacements/archive.json'),
  aws: () => import('./replacements/aws.json'),
  azuread: () => import('./replacements/azuread.json'),
  azurerm: () => import('./replacements/azurerm.json'),
  cloudinit: () => import('./replacements/cloudinit.json'),
  google: () => import('./replacements/google.json'),
  helm: () => import('./replacements/helm.json'),
  kubernetes: () => import('./replacements/kubernetes.json'),
  local: () => import('./replacements/local.json'),
  null: () => import('./replacements/null.json'),
  random: () => import('./replacements/random.json'),
  time: () => import('./replacements/time.json'),
  tls: () => import('./replacements/tls.json'),
};

export const BUNDLED_PROVIDERS = Object.keys(IMPORTS);

/** OpenTofu's registry mirrors HashiCorp's providers, and `google-beta` has everything that `google` has. */
export function bundledTableName(provider: string): string | undefined {
  const [namespace = '', name = ''] = provider.split('/');
  if (!['hashicorp', 'opentofu', 'builtin'].includes(namespace)) return undefined;
  if (name === 'google-beta') return 'google';
  return name === 'terraform' || BUNDLED_PROVIDERS.includes(name) ? name : undefined;
}

export async function loadBundledTable(name: string): Promise<ProviderTable> {
  return (await IMPORTS[name]?.())?.default ?? terraform;
}

export async function loadReplacements(provider: string): Promise<ReplacementTable | undefined> {
  const name = bundledTableName(provider) ?? '';
  return name === 'terraform' ? terraformReplacements : (await REPLACEMENTS[name]?.())?.default;
}

/** The schema of each resource type of a bundled provider. */
export async function loadResourceSchemas(name: string): Promise<{ version: string; schemas: Map<string, Schema> }> {
  const table = openTable(await loadBundledTable(name));
  const schemas = new Map<string, Schema>();
  for (const type of Object.keys(table.types.resource)) {
    const schema = schemaInTable(table, 'resource', type);
    if (schema) schemas.set(type, schema);
  }
  return { version: table.version, schemas };
}
