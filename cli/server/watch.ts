import { once } from 'node:events';
import type { Stats } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { watch } from 'chokidar';
import { isInputPath } from '../../parser/index.js';
import { reasonOf } from '../system-errors.js';

/** An editor's save, or a checkout, is many events. They are told as one. */
const QUIET_MILLISECONDS = 80;

export interface Watcher {
  /** Also watches these files and folders, given as absolute paths. The first call ends when they are being watched. */
  readonly include: (places: readonly string[]) => Promise<void>;
}

export function watchFolders(onChange: () => void): Watcher {
  const included = new Set<string>();
  const isCovered = (place: string): boolean =>
    included.has(place) || (dirname(place) !== place && isCovered(dirname(place)));
  const isIgnored = (place: string, stats?: Stats): boolean => {
    if (!stats || stats.isSymbolicLink() || included.has(place)) return false;
    // Only the last names decide, since PATH itself may lie in a folder that is never searched.
    const path = place.split(sep).slice(-3).join('/');
    return !isInputPath(stats.isDirectory() ? `${basename(dirname(place))}/${basename(place)}/main.tf` : path);
  };
  let timer: NodeJS.Timeout | undefined;
  const watcher = watch([], {
    ignored: isIgnored,
    // The server keeps the process alive, and without it there is nothing to watch for.
    persistent: false,
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
  });
  watcher.on('all', () => {
    clearTimeout(timer);
    timer = setTimeout(onChange, QUIET_MILLISECONDS);
  });
  watcher.once('error', (error) =>
    console.error(`Some files cannot be watched: ${reasonOf(error)}. Reload the page to see their changes.`),
  );
  watcher.on('error', () => undefined);
  const ready = once(watcher, 'ready').catch(() => undefined);
  return {
    async include(places) {
      const added = places.filter((place) => !isCovered(place) && included.add(place));
      if (added.length) watcher.add(added);
      await ready;
    },
  };
}
