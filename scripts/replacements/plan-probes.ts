// Plans a set of probes, with no network, and reads what the provider answered to each.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dummyEnvironment } from './dummy-login.js';
import { resourceBlock, storedObject, type Probe } from './probe-text.js';

/** A folder in which one provider is installed. */
export interface ProbeRoot {
  readonly folder: string;
  /** The provider's full address. */
  readonly source: string;
  readonly schemaVersions: Readonly<Record<string, { readonly version: number }>>;
}

export type PlanPath = readonly (string | number)[];

/** A type that is in neither was not reached. */
export interface Answers {
  readonly paths: ReadonlyMap<string, readonly PlanPath[]>;
  readonly errors: ReadonlyMap<string, string>;
  /** Errors that name no probe. */
  readonly otherErrors: readonly string[];
}

interface DiagnosticJson {
  readonly severity: string;
  readonly summary: string;
  readonly detail: string;
  readonly address?: string;
  readonly snippet?: { readonly context: string | null };
}

interface PlanJson {
  readonly resource_changes?: readonly {
    readonly type: string;
    readonly name: string;
    readonly change: { readonly replace_paths?: readonly PlanPath[] };
  }[];
}

function offline({ folder }: ProbeRoot, ...args: string[]): string {
  const options = { cwd: folder, env: dummyEnvironment(folder), encoding: 'utf8', maxBuffer: 2 ** 29 } as const;
  const { stdout, stderr, error } = spawnSync('unshare', ['--map-root-user', '--net', 'terraform', ...args], options);
  if (error || !stdout) throw new Error(`\`unshare --net terraform\` did not run: ${error?.message ?? stderr}`);
  return stdout;
}

function stateOf({ source, schemaVersions }: ProbeRoot, probes: readonly Probe[]): string {
  const resources = probes.map((probe) => ({
    mode: 'managed',
    type: probe.type,
    name: 'probe',
    provider: `provider["${source}"]`,
    instances: [{ schema_version: schemaVersions[probe.type]?.version, attributes: storedObject(probe) }],
  }));
  return JSON.stringify({ version: 4, serial: 1, lineage: 'probe', resources });
}

function errorsIn(log: string): DiagnosticJson[] {
  const lines = log.split('\n').filter((line) => line.startsWith('{'));
  const diagnostics = lines.flatMap((line) => (JSON.parse(line) as { diagnostic?: DiagnosticJson }).diagnostic ?? []);
  return diagnostics.filter(({ severity }) => severity === 'error');
}

/** Once a provider has crashed, each probe that is still to come fails at its first call. */
const isAfterCrash = ({ detail }: DiagnosticJson): boolean => detail.includes(').UpgradeResourceState');

export function planProbes(root: ProbeRoot, probes: readonly Probe[]): Answers {
  const planFile = join(root.folder, 'tfplan');
  rmSync(planFile, { force: true });
  // A file for each, since Terraform parses a whole file again for every error in it.
  const files = new Map(probes.map((probe) => [join(root.folder, `${probe.type}.tf`), resourceBlock(probe)]));
  for (const [file, text] of files) writeFileSync(file, text);
  writeFileSync(join(root.folder, 'terraform.tfstate'), stateOf(root, probes));
  // One at a time, so that a crash has one culprit.
  const log = offline(root, 'plan', '-refresh=false', '-parallelism=1', '-json', `-out=${planFile}`);
  for (const file of files.keys()) rmSync(file);

  const errors = new Map<string, string>();
  const otherErrors: string[] = [];
  for (const error of errorsIn(log).filter((each) => !isAfterCrash(each))) {
    const text = `${error.summary}: ${error.detail}\n`;
    const place = `${error.address ?? ''} ${error.snippet?.context ?? ''} ${text}`;
    const type = /(\w+)(\.|" ")probe\b/.exec(place)?.[1];
    if (type) errors.set(type, (errors.get(type) ?? '') + text);
    else otherErrors.push(text);
  }

  // A plan that failed is saved too, with the resources that did not.
  const isSaved = existsSync(planFile) && errors.size < probes.length;
  const plan = isSaved ? (JSON.parse(offline(root, 'show', '-json', planFile)) as PlanJson) : {};
  const planned = (plan.resource_changes ?? []).filter(({ type, name }) => name === 'probe' && !errors.has(type));
  return { paths: new Map(planned.map(({ type, change }) => [type, change.replace_paths ?? []])), errors, otherErrors };
}
