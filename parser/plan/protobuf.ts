import { PbfReader } from 'pbf';
import type { Fields } from './formats.js';

/** A message's fields by name. Each may be repeated, and where one is wanted the last counts. */
interface Message<Name extends string> {
  readonly all: (name: Name) => Uint8Array[];
  readonly texts: (name: Name) => string[];
  /** Protobuf leaves out a zero. */
  readonly number: (name: Name) => number;
  /** The numbers of the fields that are not listed. */
  readonly unknown: readonly number[];
}

const WIRE_TYPES = { varint: 0, bytes: 2 };
const utf8 = new TextDecoder();

export function readMessage<Name extends string>(bytes: Uint8Array | undefined, fields: Fields<Name>): Message<Name> {
  const parts: [name: string, bytes: Uint8Array][] = [];
  const numbers = new Map<string, number>();
  const unknown: number[] = [];
  new PbfReader(bytes ?? new Uint8Array()).readFields((field, _, reader) => {
    const name = fields[field];
    if (name === 'skipped') return;
    if (name && reader.type === WIRE_TYPES.varint) numbers.set(name, reader.readVarint());
    else if (name && reader.type === WIRE_TYPES.bytes) parts.push([name, reader.readBytes()]);
    else unknown.push(field);
  }, undefined);
  const all = (name: Name): Uint8Array[] => parts.filter(([own]) => own === name).map(([, part]) => part);
  return {
    all,
    texts: (name) => all(name).map((part) => utf8.decode(part)),
    number: (name) => numbers.get(name) ?? 0,
    unknown,
  };
}

/** Field 1 of a message, which is a value's MessagePack and a path's first step. */
export function firstField(message: Uint8Array | undefined): Uint8Array | undefined {
  return readMessage(message, { 1: 'first' }).all('first')[0];
}
