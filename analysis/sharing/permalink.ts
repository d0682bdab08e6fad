import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, DecodeUTF8, Inflate, strToU8 } from 'fflate';
import { InputError, LIMITS, refuse } from '../../parser/index.js';
import { fromStored, NEWEST_FORMAT, toStored, type Restored } from './formats.js';
import type { Inputs } from './inputs.js';

/** Browsers take longer links, but chat tools and issue trackers cut them. */
export const LONGEST_LINK = 60_000;
const DAMAGED_LINK =
  'This link is damaged or cut off, so it cannot be opened. Ask for the whole link, or for the diagnosis as a file.';

const SLICE = 4096;

/** The fragment, from `#` on. */
export function toPermalink(inputs: Inputs): string {
  const stored = toStored(inputs);
  return `#v${stored.version}:${toBase64url(deflateSync(strToU8(JSON.stringify(stored)), { level: 9 }))}`;
}

/** Inflates a slice at a time, so that a link that grows past the limit is refused before it fills the memory. */
function inflateText(bytes: Uint8Array): string {
  let text = '';
  const decoder = new DecodeUTF8((piece) => (text += piece));
  const inflater = new Inflate((piece, isLast) => decoder.push(piece, isLast));
  for (let start = 0; start < bytes.length; start += SLICE) {
    inflater.push(bytes.subarray(start, start + SLICE), start + SLICE >= bytes.length);
    if (text.length > LIMITS.bytes) refuse('bytes', 'What this link holds');
  }
  return text;
}

function parseOr(damaged: string, read: () => string): unknown {
  try {
    return JSON.parse(read());
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(damaged);
  }
}

export function fromPermalink(fragment: string): Restored {
  const [prefix, format] = /^#v(\d+):/.exec(fragment) ?? [];
  if (!prefix) throw new InputError(DAMAGED_LINK);
  if (Number(format) > NEWEST_FORMAT)
    throw new InputError('This link was made by a newer Unknot. Open it in the latest release.');
  return fromStored(
    parseOr(DAMAGED_LINK, () => inflateText(fromBase64url(fragment.slice(prefix.length)))),
    'This link',
  );
}

export function toSavedText(inputs: Inputs): string {
  return JSON.stringify(toStored(inputs));
}

export function parseSaved(text: string, subject: string): unknown {
  return parseOr(`${subject} is damaged or cut off.`, () => text.replace(/^\uFEFF/, ''));
}

export function fromSavedText(text: string, subject: string): Restored {
  return fromStored(parseSaved(text, subject), subject);
}
