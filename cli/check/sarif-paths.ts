import { resolve } from 'node:path';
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
