// Renews the tables in analysis/knowledge/schemas/replacements: `npm run replacements -- [PROVIDER…]`.
// Needs Linux, with `terraform` and `unshare` on PATH.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLED_PROVIDERS, loadResourceSchemas, type ReplacementTable } from '../analysis/knowledge/index.js';
import { dummyProviderBlock } from './replacements/dummy-login.js';
import type { ProbeRoot } from './replacements/plan-probes.js';
import { probeProvider } from './replacements/probe-provider.js';
import { CHART, PREAMBLE } from './replacements/probe-text.js';
import { withScratchFolder } from './scratch-folder.js';

interface SchemasJson {
  readonly provider_schemas: Readonly<Record<string, { readonly resource_schemas?: ProbeRoot['schemaVersions'] }>>;
}

const TABLES = new URL('../analysis/knowledge/schemas/replacements/', import.meta.url);

/** At the version of the bundled schema, so that the two tables agree. */
function install(folder: string, name: string, version: string): ProbeRoot {
  const isBuiltIn = name === 'terraform';
  const source = isBuiltIn ? 'terraform.io/builtin/terraform' : `registry.terraform.io/hashicorp/${name}`;
  const required = `terraform {\nrequired_providers {\n${name} = { version = "${version}" }\n}\n}\n`;
  writeFileSync(join(folder, 'main.tf'), PREAMBLE + (isBuiltIn ? '' : required) + dummyProviderBlock(name));
  mkdirSync(join(folder, CHART.folder));
  writeFileSync(join(folder, CHART.folder, 'Chart.yaml'), CHART.text);
  const options = { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 29 } as const;
  execFileSync('terraform', ['init', '-backend=false'], options);
  const printed = JSON.parse(execFileSync('terraform', ['providers', 'schema', '-json'], options)) as SchemasJson;
  return { folder, source, schemaVersions: printed.provider_schemas[source]?.resource_schemas ?? {} };
}

async function renew(name: string): Promise<void> {
  const { version, schemas } = await loadResourceSchemas(name);
  if (!schemas.size) return;
  const rows = withScratchFolder((folder) => probeProvider(install(folder, name, version), schemas));
  const types = Object.fromEntries([...rows].toSorted(([a], [b]) => (a < b ? -1 : 1)));
  const table: ReplacementTable = { version, types };
  writeFileSync(new URL(`${name}.json`, TABLES), `${JSON.stringify(table, undefined, 2)}\n`);
  console.log(`${name} ${version}: ${rows.size} of ${schemas.size} types`);
}

const known = [...BUNDLED_PROVIDERS, 'terraform'];
const chosen = process.argv.slice(2);
const stranger = chosen.find((name) => !known.includes(name));
if (stranger) throw new Error(`\`${stranger}\` is not bundled. Choose from ${known.join(', ')}.`);
for (const name of chosen.length ? chosen : known) await renew(name);
