import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The byte order mark stays in the text, so that an edited file is written back with it. */
export function decodeText(bytes: Uint8Array): string {
  return (getBOMEncoding(bytes) ? '\uFEFF' : '') + legacyHookDecode(bytes);
}

/** Whether `text`, written as UTF-8, gives `bytes` back. A patch or an edit in place fits only such a file. */
export function isUtf8(bytes: Uint8Array, text: string): boolean {
  const written = new TextEncoder().encode(text);
  return written.length === bytes.length && written.every((byte, i) => byte === bytes[i]);
}

/** Without white space, the escape that starts a colour, and those past ASCII. */
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTER = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;

/** Whether decoded bytes hold control characters that no text has. */
export function isBinary(text: string): boolean {
  return CONTROL_CHARACTER.test(text);
}
