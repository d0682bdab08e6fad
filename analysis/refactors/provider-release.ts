import { standingOf, type Configuration, type Module, type ProviderRelease } from '../../parser/index.js';
import { unfit } from './unfit.js';

/** What it costs to write text that needs a release. Throws `Unfit` where an earlier one is in use. */
export function costsOfNeeding(configuration: Configuration, module: Module, release: ProviderRelease): string[] {
  const needed = `\`${release.provider}\` ${release.version} or later`;
  switch (standingOf(configuration, module, release)) {
    case 'reached':
      return [];
    case 'open':
      return [`It is written for ${needed}, which neither a lock file nor a version constraint ensures.`];
    case 'before':
      return unfit(`that takes ${needed}, and the lock file or a constraint holds the provider below it`);
    case 'mixed':
      return unfit(`that takes ${needed}, and a root that calls this module holds the provider below it`);
  }
}
