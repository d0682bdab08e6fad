import { resolve } from 'node:path';
import { placeOf, scopesOf, type Analysis, type Place } from '../../analysis/index.js';
import { isBorrowedPath } from '../../parser/index.js';
import { isInside, portablePath, realTarget, repositoryOfAll } from '../paths.js';
import { placesOf, type Target } from '../target.js';

/** Names a project's file from the top of its repository. Without one, from the current folder. */
export function pathInRepository(target: Target): (file: string) => string {
  const common = repositoryOfAll(placesOf(target));
  return (file) => {
    const place = resolve(target.base, file);
    const top = common && isInside(common, place) ? common : repositoryOfAll([place]);
    return top ? portablePath(top, realTarget(place)) : portablePath(common ?? '.', place);
  };
}

/** For the folder of each downloaded module, the line of the user's own that leads to it. */
export function callsOfDownloads(analysis: Analysis): Map<string, Place> {
  const calls = new Map<string, Place>();
  for (const { module, caller } of scopesOf(analysis).values()) {
    if (!module || !isBorrowedPath(`${module.folder}/`)) continue;
    let own = caller;
    while (own && isBorrowedPath(own.call.span.file)) own = own.scope.caller;
    const place = placeOf(analysis, own?.call.block.attributes.get('source'));
    if (place && !calls.has(module.folder)) calls.set(module.folder, place);
  }
  return calls;
}
