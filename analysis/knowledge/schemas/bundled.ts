import type { ProviderTable } from './table.js';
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

export const BUNDLED_PROVIDERS = Object.keys(IMPORTS);

const loaded = new Map<string, ProviderTable>([['terraform', terraform]]);

/** OpenTofu's registry mirrors HashiCorp's providers, and `google-beta` has everything that `google` has. */
function tableName(provider: string): string {
  const [namespace = '', name = ''] = provider.split('/');
  if (!['hashicorp', 'opentofu', 'builtin'].includes(namespace)) return '';
  return name === 'google-beta' ? 'google' : name;
}

/** Does nothing for a provider that has no table. */
export async function loadBundledTable(provider: string): Promise<void> {
  const name = tableName(provider);
  if (loaded.has(name) || !BUNDLED_PROVIDERS.includes(name)) return;
  const module = await IMPORTS[name]?.();
  if (module) loaded.set(name, module.default);
}

export function bundledTable(provider: string): ProviderTable | undefined {
  return loaded.get(tableName(provider));
}
