import { folderOf, isWithinFolder, LIMITS } from '../../../parser/index.js';
import { isSettingsPath, isWorthKeeping, mayHoldInputs } from '../file-names.js';
import { excluderOf, readSettings } from '../settings.js';
import { pickedSource, type PickedFile } from './picked-file.js';

export const isKeptPath = (path: string): boolean => isWorthKeeping(path) && mayHoldInputs(folderOf(path));

/**
 * Tells which files to leave unread until a call leads to them: those of the folders that the settings exclude. While
 * there is room the page holds these too, so that they can be chosen.
 */
export async function excludedAmong(files: readonly PickedFile[]): Promise<(path: string) => boolean> {
  const kept = files.filter(({ path }) => isKeptPath(path));
  const hasRoom = kept.length <= LIMITS.files && kept.reduce((sum, { size }) => sum + size, 0) <= LIMITS.bytes;
  if (hasRoom) return () => false;
  const holdsAll = (folder: string): boolean => kept.every(({ path }) => isWithinFolder(path, folder));
  const settings = kept.find(({ path }) => isSettingsPath(path) && holdsAll(folderOf(path)));
  if (!settings) return () => false;
  const source = pickedSource(files);
  const { exclusions } = await readSettings(source, folderOf(settings.path), true);
  const isExcluded = await excluderOf(source.place, exclusions);
  return (path) => path !== settings.path && isExcluded(folderOf(path));
}
