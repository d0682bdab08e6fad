import { parse } from 'jsonc-parser';

// The escape byte is often lost, or shown as ^[ or \u001b, when a log is copied. `[1m10s elapsed]` is no colour.
// eslint-disable-next-line no-control-regex
const COLOUR = /(?:\x1b|\^\[|\\u001b|\\033|\\e|␛|←|\uFFFD)\[[\d;]*[mK]|\[\d{1,2}(?:;\d{1,3}){0,9}m(?!\d\d?s elapsed)/g;
const TIMESTAMP = /^.{0,120}?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]? ?/;

export const withoutColours = (text: string): string => text.replace(COLOUR, '');

/** Lines without colour codes, and without the job name and timestamp that a CI system puts before each. */
export function stripLogDecoration(text: string): string[] {
  return withoutColours(text.replace(/^\uFEFF/, ''))
    .split(/\r\n|\r|\n/)
    .map((line) => line.replace(TIMESTAMP, (prefix) => (/["{]|Cycle:/.test(prefix) ? prefix : '')));
}

/** The text of a field that a log has quoted, in JSON or as Go does. Go writes the escape byte as \x1b, which JSON lacks. */
export const unquotedField = (field: string): string => String(parse(field.replaceAll('\\x', '\\u00')) ?? '');
