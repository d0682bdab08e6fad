import { decodeText } from '../../../parser/index.js';
import { NOWHERE } from '../../roots/index.js';
import { listingOf, type FileSource } from '../file-source.js';

/** A file that was chosen or dropped in the page. It is read only if it counts. */
export interface PickedFile {
  /** Holds a `/` when the file was found in a folder, and not chosen by itself. */
  readonly path: string;
  readonly size: number;
  readonly bytes: () => Uint8Array;
}

export function pickedSource(picked: readonly PickedFile[]): FileSource {
  const byPath = new Map(picked.map((file) => [file.path, file]));
  return {
    place: NOWHERE,
    top: '.',
    list: listingOf(() => byPath.keys()),
    sizeOf: (path) => byPath.get(path)?.size,
    read: (path) => decodeText(byPath.get(path)?.bytes() ?? new Uint8Array()),
  };
}
