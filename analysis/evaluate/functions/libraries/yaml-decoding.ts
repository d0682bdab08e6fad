// YAML as Terraform reads it. Where its parser and the standard part ways, the result is not told.
import {
  constructFromEvents,
  defineMappingTag,
  EVENT_ID,
  getScalarValue,
  mapTag,
  mergeTag,
  parseEvents,
  SCALAR_STYLE,
  Schema,
  YAML11_SCHEMA,
  YAMLException,
  type Event,
} from 'js-yaml';
import { remembered } from '../../../../parser/index.js';
import { DEEPEST_CONTAINER, OPAQUE, TOO_LARGE_TO_KEEP, type Value } from '../../value.js';
import { fromData } from '../json.js';

/** Numbers and dates that parsers read in different ways: `0755`, `1_000`, `12:30`, `1e3`, `-0`, `2020-1-2`. */
const AMBIGUOUS_SCALAR =
  /^([+-]?(0[\dbo][\d_]*|[\d.]+(_|[_:eE][\d_:.+-]+)|0x\w*_\w*|\.(inf|nan)|\d{16,})|-0(x\w+)?|\d{4}-\d\d?-\d\d?([T ]\s*\d.*)?)$/i;

/** What the standard forbids, and Terraform may take: a bracket or a quote that goes on too far left, say. */
const MAY_BE_TAKEN = /deficient indentation|bad indentation of a mapping entry/;

const MOST_NODES = 100_000;

/** A mapping as it is written, since Terraform merges in that order. */
interface Written {
  readonly pairs: (readonly [key: unknown, value: unknown])[];
}

const writtenTag = defineMappingTag<Written>(mapTag.tagName, {
  create: () => ({ pairs: [] }),
  addPair({ pairs }, key, value) {
    pairs.push([key, value]);
    return '';
  },
  has: () => false,
  keys: () => [],
  get: () => undefined,
  identify: () => false,
});

const SCHEMA = new Schema(YAML11_SCHEMA.tags.filter((tag) => tag !== mergeTag)).withTags(writtenTag);

const isWritten = (data: unknown): data is Written => typeof data === 'object' && data !== null && 'pairs' in data;

/** How many nodes there are once each alias is spelled out. `sizes` has that for each collection so far. */
function expandedSize(data: unknown, sizes: Map<unknown, number>): number {
  const members = isWritten(data) ? data.pairs.flat() : data;
  if (!Array.isArray(members)) return 1;
  return remembered(sizes, data, () => {
    // An alias inside its own anchor has no end.
    sizes.set(data, Infinity);
    return members.reduce<number>((sum, member) => sum + expandedSize(member, sizes), 1);
  });
}

/** Whatever comes later wins, a `<<` too. Throws for what Terraform refuses. */
function merged(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(merged);
  if (!isWritten(data)) return data;
  const fields = new Map<unknown, unknown>();
  for (const [key, written] of data.pairs) {
    const value = merged(written);
    if (typeof key === 'object') throw new YAMLException('a key is null or a collection');
    if (key !== '<<') fields.set(key, value);
    else if (value instanceof Map) for (const [name, field] of value) fields.set(name, field);
    else throw new YAMLException('only one mapping can be merged');
  }
  return fields;
}

function isAmbiguous(source: string, event: Event): boolean {
  const tag = 'tagStart' in event && event.tagStart >= 0 && source.slice(event.tagStart, event.tagEnd);
  if (tag) return tag !== '!!str';
  if (event.type !== EVENT_ID.SCALAR) return false;
  if (event.style === SCALAR_STYLE.PLAIN) return AMBIGUOUS_SCALAR.test(getScalarValue(source, event));
  // Terraform gives a block of text no last line break that the file lacks.
  const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
  return isBlock && event.valueEnd >= source.length && !source.endsWith('\n');
}

/** Undefined where Terraform raises an error. */
export function decode(source: string): Value | undefined {
  try {
    const events = parseEvents(source, { maxDepth: DEEPEST_CONTAINER });
    if (events.some((event) => isAmbiguous(source, event))) return OPAQUE;
    const documents = constructFromEvents(events, { source, schema: SCHEMA });
    // Terraform refuses a text of nothing but comments, and one of several documents.
    if (documents.length !== 1) return undefined;
    return expandedSize(documents, new Map()) > MOST_NODES ? TOO_LARGE_TO_KEEP : fromData(merged(documents[0]));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) return TOO_LARGE_TO_KEEP;
    return MAY_BE_TAKEN.test(error.reason) ? OPAQUE : undefined;
  }
}
