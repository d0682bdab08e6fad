import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { checkSize, InputError } from '../../parser/index.js';

export interface Unzipped {
  readonly entries: readonly (readonly [path: string, bytes: Uint8Array])[];
  readonly passedOver: readonly string[];
}

async function readEntries(name: string, bytes: Uint8Array, isWanted: (path: string) => boolean): Promise<Unzipped> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkSignature: true });
  const listed = (await reader.getEntries()).flatMap((entry) =>
    entry.directory ? [] : [{ entry, path: entry.filename.replaceAll('\\', '/').replace(/^\.\//, '') }],
  );
  const wanted = listed.filter(({ path }) => isWanted(path));
  if (wanted.some(({ entry }) => entry.encrypted))
    throw new InputError(`${name} is protected by a password. Unzip it, and open the folder.`);
  checkSize(
    wanted.length,
    wanted.reduce((sum, { entry }) => sum + entry.uncompressedSize, 0),
  );
  const entries: [string, Uint8Array][] = [];
  for (const { entry, path } of wanted) entries.push([path, await entry.getData(new Uint8ArrayWriter())]);
  return { entries, passedOver: listed.map(({ path }) => path).filter((path) => !isWanted(path)) };
}

/** Sizes are checked from the archive's directory, before anything is inflated, and no entry may grow past its own. */
export async function unzip(name: string, bytes: Uint8Array, isWanted: (path: string) => boolean): Promise<Unzipped> {
  try {
    return await readEntries(name, bytes, isWanted);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${name} is not a complete zip archive.`);
  }
}
