// Whether what `terraform init` installed is still what a call asks for.
import { joinPath } from '../source/index.js';
import type { Installed } from './manifest.js';
import type { ModuleSource } from './module-source.js';
import { satisfiesConstraint } from './version-constraint.js';

/** What Terraform adds or respells when it records a source. Each is taken out, or spelt one way. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^\w+::/, ''],
  [/^[\w+]+:\/\//, ''],
  [/^[^/@]+@([^/:]+):?/, '$1/'],
  [/^registry\.(terraform\.io|opentofu\.org)\//i, ''],
  [/^([^/]+)\.(s3[^/]*\.amazonaws\.com)\//, '$2/$1/'],
  [/\.git(?=\/|$)/, ''],
];

function comparable(source: string): string {
  const [location = '', query = ''] = source.split('?');
  const plain = SPELLINGS.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), location);
  const [host = '', ...path] = joinPath(plain.replace(/^\/+/, '')).split('/');
  const parameters = [...new URLSearchParams(query)].map((pair) => pair.join('=')).sort();
  return JSON.stringify([host.toLowerCase(), path, parameters]);
}

/** How the copy differs, to follow "The downloaded copy". A source may hold a password, so none is quoted. */
export function staleness(asked: ModuleSource, { source, version }: Installed): string | undefined {
  if (source && comparable(source) !== comparable(asked.source)) return 'comes from another `source`';
  if (!version || !asked.version || satisfiesConstraint(version, asked.version)) return undefined;
  return `is version ${version}, which the call does not allow`;
}
