import { unzipSync, ZipPassThrough, type UnzipFileInfo } from 'fflate';
import { checkSize, InputError } from '../../../parser/index.js';
import type { PickedFile } from './picked-file.js';

const pathOf = ({ name }: UnzipFileInfo): string => name.replaceAll('\\', '/').replace(/^\.\//, '');

const DIRECTORY_ENTRY = { mark: 0x02014b50, length: 46, checksumAt: 16 };

/** From the archive's directory, which stands at its end. fflate neither compares these nor hands them out. */
function statedChecksums(zip: Uint8Array, count: number): Set<number> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const checksums: number[] = [];
  for (let at = zip.length - DIRECTORY_ENTRY.length; at >= 0 && checksums.length < count; at--)
    if (view.getUint32(at, true) === DIRECTORY_ENTRY.mark)
      checksums.push(view.getInt32(at + DIRECTORY_ENTRY.checksumAt, true));
  return new Set(checksums);
}

function checksumOf(bytes: Uint8Array): number {
  const entry = Object.assign(new ZipPassThrough(''), { ondata: () => undefined });
  entry.push(bytes, true);
  return entry.crc | 0;
}

/**
 * The files in a zip. Those that `isWanted` are inflated at once, after their sizes have been checked from the
 * archive's directory, and any other when it is asked for. None grows past the size that it states.
 */
export function filesInZip(name: string, zip: Uint8Array, isWanted: (path: string) => boolean): PickedFile[] {
  const damaged = new InputError(
    `${name} is not a complete zip archive, or is protected by a password. Unzip it, and open the folder.`,
  );
  const inflate = (filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> => {
    try {
      return unzipSync(zip, { filter });
    } catch {
      throw damaged;
    }
  };
  const listed: UnzipFileInfo[] = [];
  inflate((entry) => {
    listed.push(entry);
    return false;
  });
  const checksums = statedChecksums(zip, listed.length);
  const entries = listed.filter((entry) => !pathOf(entry).endsWith('/'));
  const wanted = entries.filter((entry) => isWanted(pathOf(entry)));
  checkSize(
    wanted.length,
    wanted.reduce((sum, { originalSize }) => sum + originalSize, 0),
  );
  const inflated = inflate((entry) => isWanted(pathOf(entry)));
  const bytesOf = (entry: UnzipFileInfo): Uint8Array => {
    const bytes = (isWanted(pathOf(entry)) ? inflated : inflate((other) => other.name === entry.name))[entry.name];
    if (bytes?.length !== entry.originalSize || !checksums.has(checksumOf(bytes))) throw damaged;
    return bytes;
  };
  return entries.map((entry) => ({ path: pathOf(entry), size: entry.originalSize, bytes: () => bytesOf(entry) }));
}
