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
