import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The byte order mark stays in the text, so that an edited file is written back with it. */
export function decodeText(bytes: Uint8Array): string {
  return (getBOMEncoding(bytes) ? '\uFEFF' : '') + legacyHookDecode(bytes);
}
