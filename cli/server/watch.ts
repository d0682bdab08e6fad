import { statSync } from 'node:fs';

/** Looking may take this share of the time, however many files there are. */
const SHARE_OF_TIME = 0.05;
const SHORTEST_PAUSE = 150;

/** How each place on disk stood just before it was read. A place where nothing is counts too. */
export type Stamps = Map<string, string>;

export function stampOf(place: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(place, { throwIfNoEntry: false }) ?? {};
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return 'unreadable';
  }
}

/** Brings the stamps up to date, and tells whether any was not. */
function restamp(stamps: Stamps): boolean {
  let hasChanged = false;
  for (const [place, before] of stamps) {
    const now = stampOf(place);
    hasChanged ||= now !== before;
    stamps.set(place, now);
  }
  return hasChanged;
}

/**
 * Calls `onChange` once the places have changed and are at rest again, since a checkout is many changes. It asks the
 * disk and waits for no event: the system's watch on a folder ends for good when a checkout removes that folder.
 */
export function watchStamps(current: () => Stamps | undefined, onChange: () => void): void {
  let isChanging = false;
  const look = (): void => {
    const start = performance.now();
    const stamps = current();
    const hasChanged = !!stamps && restamp(stamps);
    if (isChanging && !hasChanged) onChange();
    isChanging = hasChanged;
    // The server keeps the process alive, and without it there is nothing to watch for.
    setTimeout(look, Math.max(SHORTEST_PAUSE, (performance.now() - start) / SHARE_OF_TIME)).unref();
  };
  look();
}
