// Renews the provider tables in analysis/knowledge/schemas/tables. Needs `terraform` on PATH: `npm run schemas`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUNDLED_PROVIDERS, readSchemas } from '../analysis/knowledge/index.js';
import { providerNames } from '../parser/index.js';

interface Versions {
  readonly terraform_version: string;
  readonly provider_selections: Readonly<Record<string, string>>;
}

const TABLES = new URL('../analysis/knowledge/schemas/tables/', import.meta.url);
const folder = mkdtempSync(join(tmpdir(), 'unknot-schemas-'));

function terraform(...args: string[]): string {
  return execFileSync('terraform', args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 29 });
}

const configuration = {
  terraform: {
    required_providers: Object.fromEntries(BUNDLED_PROVIDERS.map((name) => [name, { source: `hashicorp/${name}` }])),
  },
  // The built-in provider's schema is printed only when something uses it.
  resource: { terraform_data: { any: {} } },
};

try {
  writeFileSync(join(folder, 'main.tf.json'), JSON.stringify(configuration));
  terraform('init', '-backend=false');
  const versions = JSON.parse(terraform('version', '-json')) as Versions;
  for (const table of await readSchemas('The output', terraform('providers', 'schema', '-json'))) {
    const version =
      versions.provider_selections[`registry.terraform.io/${table.provider}`] ?? versions.terraform_version;
    const file = new URL(`${providerNames(table.provider).short}.json`, TABLES);
    writeFileSync(file, `${JSON.stringify({ ...table, version }, undefined, 2)}\n`);
    console.log(`${table.provider} ${version}`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
