import { compareVersions, validate } from 'compare-versions';
import { parseHcl } from '../hcl/index.js';
import { derivedOf, joinPath } from '../source/index.js';
import { LOCK_FILE } from './file-names.js';
import { textOf } from './blocks.js';
import type { Configuration, Module, ModuleLoader } from './model.js';
import { providerAddress } from './provider-names.js';
import { resolveCalls } from './resolve-calls.js';
import { findRoots } from './roots.js';
import { declarationsOfKind, modulesOf } from './scopes.js';
import { allowsVersionFrom, allowsOnlyFrom, releaseOf } from './version-constraint.js';

export interface ProviderRelease {
  /** The provider's type, the last part of its address. */
  readonly provider: string;
  readonly version: string;
}

/**
 * Where the provider that runs a module stands to a release. It is `open` where nothing settles the version, and
 * `mixed` where the roots that call the module are on both sides.
 */
export type Standing = 'reached' | 'before' | 'open' | 'mixed';

/** A root module, with what decides the versions of its providers. */
interface Installation {
  readonly modules: readonly Module[];
  /** By the provider's address. */
  readonly locked: ReadonlyMap<string, string>;
}

export function lockedVersions({ files }: ModuleLoader, folder: string): Map<string, string> {
  const path = joinPath(folder, LOCK_FILE);
  const entries = parseHcl(path, files.get(path) ?? '').blocks.flatMap(({ type, labels: [address], attributes }) => {
    const version = textOf(attributes.get('version')?.value) ?? '';
    return type === 'provider' && address && validate(version) ? [[address, version] as const] : [];
  });
  return new Map(entries);
}

function ownInstallation({ loader, root, scopes }: Configuration): Installation {
  return { modules: modulesOf(scopes), locked: lockedVersions(loader, root.module?.folder ?? '.') };
}

function otherInstallations({ loader, root }: Configuration): Installation[] {
  const folders = findRoots(loader).filter((folder) => folder !== root.module?.folder);
  return folders.map((folder) => {
    const modules = [loader.load(folder), ...resolveCalls(loader, folder).map(({ module }) => module)];
    return { modules: modules.flatMap((module) => module ?? []), locked: lockedVersions(loader, folder) };
  });
}

const isOf = (provider: string, address: string): boolean => address.endsWith(`/${provider}`);

/** Those in `required_providers` and, as older code has them, in a `provider` block. */
export function versionConstraintsIn(module: Module): { readonly address: string; readonly version: string }[] {
  const required = [...module.requirements].map(([name, { version }]) => ({ name, version }));
  const inBlocks = declarationsOfKind(module, 'provider').map(({ name, block }) => ({
    name,
    version: textOf(block.attributes.get('version')?.value),
  }));
  return [...required, ...inBlocks].flatMap(({ name, version }) =>
    version ? { address: providerAddress(module, name), version } : [],
  );
}

function standingIn({ modules, locked }: Installation, { provider, version }: ProviderRelease): Standing {
  const constraints = modules.flatMap(versionConstraintsIn).filter(({ address }) => isOf(provider, address));
  const constraint = constraints.map((each) => each.version).join(',');
  // A lock file that the constraints rule out is stale, and `init` will not use it.
  if (!allowsVersionFrom(constraint, version)) return 'before';
  if (allowsOnlyFrom(constraint, version)) return 'reached';
  const [, installed] = [...locked].find(([address]) => isOf(provider, address)) ?? [];
  if (installed === undefined) return 'open';
  return compareVersions(releaseOf(installed), version) < 0 ? 'before' : 'reached';
}

/** By the constraints and the lock file of each root that calls the module. */
export function standingOf(configuration: Configuration, module: Module, release: ProviderRelease): Standing {
  const others = module === configuration.root.module ? [] : derivedOf(configuration, otherInstallations);
  const callers = [
    derivedOf(configuration, ownInstallation),
    ...others.filter(({ modules }) => modules.some(({ folder }) => folder === module.folder)),
  ];
  const standings = new Set(callers.map((installation) => standingIn(installation, release)));
  if (standings.has('before')) return standings.size > 1 ? 'mixed' : 'before';
  return standings.has('open') ? 'open' : 'reached';
}
