import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { fromHex, toHex } from '@exodus/bytes/hex.js';
import { utf16fromString, utf16toString } from '@exodus/bytes/utf16.js';
import { utf8fromString, utf8toString } from '@exodus/bytes/utf8.js';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { gunzipSync } from 'fflate';
import { v5 } from 'uuid';
import { LONGEST_STRING, OPAQUE } from '../../value.js';
import { readFile } from '../files.js';
import { fixed, text, type FunctionTable, type Implementation, type Result } from '../signature.js';

const UTF_16: Readonly<Record<string, 'uint8-le' | 'uint8-be'>> = { 'UTF-16LE': 'uint8-le', 'UTF-16BE': 'uint8-be' };

const NAMESPACES: Readonly<Record<string, string>> = {
  dns: v5.DNS,
  url: v5.URL,
  oid: '6ba7b812-9dad-11d1-80b4-00c04fd430c8',
  x500: '6ba7b814-9dad-11d1-80b4-00c04fd430c8',
};

const decodeBase64 = (encoded: string): Uint8Array => fromBase64(encoded.replace(/[\r\n]/g, ''), { padding: true });

function encodeText(string: string, encoding: string): Result {
  const order = UTF_16[encoding.toUpperCase()];
  if (order) return toBase64(utf16fromString(string, order) as Uint8Array);
  return encoding.toUpperCase() === 'UTF-8' ? toBase64(utf8fromString(string)) : OPAQUE;
}

function decodeText(encoded: string, encoding: string): Result {
  const order = UTF_16[encoding.toUpperCase()];
  if (order) return utf16toString(decodeBase64(encoded), order);
  return encoding.toUpperCase() === 'UTF-8' ? utf8toString(decodeBase64(encoded)) : OPAQUE;
}

function gunzip(encoded: string): Result {
  const bytes = gunzipSync(decodeBase64(encoded), { out: new Uint8Array(LONGEST_STRING) });
  return bytes.length < LONGEST_STRING ? utf8toString(bytes) : OPAQUE;
}

const escapeByte = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;

const digest = (hash: (bytes: Uint8Array) => Uint8Array, print: (bytes: Uint8Array) => string): Implementation =>
  fixed([text], (string) => print(hash(utf8fromString(string))));

const OF_TEXT = {
  md5: digest(md5, toHex),
  sha1: digest(sha1, toHex),
  sha256: digest(sha256, toHex),
  sha512: digest(sha512, toHex),
  base64sha256: digest(sha256, toBase64),
  base64sha512: digest(sha512, toBase64),
  base64encode: digest((bytes) => bytes, toBase64),
};

/** A workspace holds text, so a file that was not UTF-8 no longer has its bytes. */
function ofFile(apply: Implementation): Implementation {
  return ([path = OPAQUE], context) => {
    const content = readFile(path, context);
    if (content.kind !== 'constant') return content;
    return /[\uFFFD\uFEFF]/.test(String(content.value)) ? OPAQUE : apply([content], context);
  };
}

export const FUNCTIONS: FunctionTable = {
  ...OF_TEXT,
  ...Object.fromEntries(
    Object.entries(OF_TEXT).map(([name, apply]) => [`file${name.replace('encode', '')}`, ofFile(apply)]),
  ),
  base64decode: fixed([text], (encoded) => utf8toString(decodeBase64(encoded))),
  base64gunzip: fixed([text], gunzip),
  textencodebase64: fixed([text, text], encodeText),
  textdecodebase64: fixed([text, text], decodeText),
  urlencode: fixed([text], (string) =>
    encodeURIComponent(string)
      .replace(/[!'()*]/g, escapeByte)
      .replaceAll('%20', '+'),
  ),
  urldecode: fixed([text], (string) => decodeURIComponent(string.replaceAll('+', ' '))),
  uuidv5: fixed([text, text], (namespace, name) =>
    v5(name, NAMESPACES[namespace] ?? fromHex(namespace.replaceAll('-', ''))),
  ),
};
