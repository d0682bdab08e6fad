// Which release of a provider a revision gets.
import {
  derivedOf,
  joinPath,
  LOCK_FILE,
  lockedVersions,
  modulesOf,
  providerAddress,
  providerNames,
  remembered,
  type Configuration,
  type Module,
  type Span,
} from '../../parser/index.js';
import type { Verdict } from './change.js';
import type { Instance } from './model.js';

interface Release {
  /** The locked version, if there is one, and the constraints that keep `init` from the newest. */
  readonly locked: string | undefined;
  readonly limits: Set<string>;
  span: Span | undefined;
}

/** A lower bound picks no other release, and neither does the last number of `~>`. */
function limitsIn(constraint: string): string[] {
  const parts = constraint.split(',').map((part) => part.replace(/[\s=v]/g, ''));
  return parts.filter((part) => part && !part.startsWith('>')).map((part) => part.replace(/^(~>.*)\.\d+$/, '$1'));
}

function releasesOf({ loader, root, scopes }: Configuration): Map<string, Release> {
  const folder = root.module?.folder ?? '.';
  const lock = { file: joinPath(folder, LOCK_FILE), start: 0, end: 0 };
  const releases = new Map<string, Release>();
  for (const [address, locked] of lockedVersions(loader, folder)) {
    const start = Math.max(0, loader.files.get(lock.file)?.indexOf(address) ?? 0);
    releases.set(providerNames(address).qualified, { locked, limits: new Set(), span: { ...lock, start, end: start } });
  }
  for (const module of modulesOf(scopes)) {
    for (const [name, { version, span }] of module.requirements) {
      const { qualified } = providerNames(providerAddress(module, name));
      const release = remembered(releases, qualified, () => ({ locked: undefined, limits: new Set<string>(), span }));
      for (const limit of limitsIn(version ?? '')) release.limits.add(limit);
    }
  }
  return releases;
}

const noNames = (): Map<string, string> => new Map();

function releaseOf({
  module: { scope, side },
  declaration: { type },
}: Instance): [name: string, release: Release | undefined] {
  const { module } = scope;
  const find = (own: Module): string => providerNames(providerAddress(own, type.split('_')[0] ?? '')).qualified;
  const name = module ? remembered(derivedOf(module, noNames), type, () => find(module)) : '';
  return [name, derivedOf(side.configuration, releasesOf).get(name)];
}

/** A lock file decides. Without one, a first limit is taken to pin the release that is in use. */
function isSameRelease(before: Release | undefined, now: Release | undefined): boolean {
  if (before?.locked && now?.locked) return before.locked === now.locked;
  if (!before?.limits.size) return true;
  return before.limits.size === now?.limits.size && [...before.limits].every((limit) => now.limits.has(limit));
}

/** Another release of a provider may have other defaults. */
export function verdictOnVersion(old: Instance, instance: Instance): Verdict | undefined {
  const [[oldName, before], [name, now]] = [releaseOf(old), releaseOf(instance)];
  if (oldName === name && isSameRelease(before, now)) return undefined;
  const first = { kind: 'provider-version', node: name, span: now?.span } as const;
  return { action: 'may-change', reason: 'provider-version', arguments: [], cause: { trail: undefined, first } };
}
