import type { Derivable } from '../../../parser/index.js';
import type { ReplacementTable } from './replacements.js';
import type { Field, FieldType, Schema } from './schema.js';

export type ObjectKind = 'resource' | 'data' | 'ephemeral';

/**
 * One provider's schemas as plain data. A body is its fields with spaces between, each as `NAME:FLAGS:TYPE`. It stays
 * text until it is asked for, which is what makes a table of a thousand resources quick to load.
 */
export interface ProviderTable {
  /** `NAMESPACE/NAME`. */
  readonly provider: string;
  /** Empty when it is not known. */
  readonly version: string;
  /** For each kind and type, its place in `bodies`. */
  readonly types: Readonly<Record<ObjectKind, Readonly<Record<string, number>>>>;
  /** The place of the `provider` block's body. A table in an old draft has none. */
  readonly configuration?: number | undefined;
  /** Equal bodies are stored once. */
  readonly bodies: readonly string[];
}

export const FLAG_CODES = {
  required: 'r',
  optional: 'o',
  computed: 'c',
  isBlock: 'b',
  writeOnly: 'w',
  sensitive: 's',
} as const;
/** A collection's code is followed by its element's. An object's code is the number of its body. */
export const TYPE_CODES = { string: 's', number: 'n', bool: 'b', dynamic: 'd', list: 'L', set: 'S', map: 'M' } as const;

const PRIMITIVES = ['string', 'number', 'bool', 'dynamic'] as const;
const COLLECTIONS = ['list', 'set', 'map'] as const;

/** A table with the bodies that have been asked for so far. */
export interface OpenTable extends ProviderTable, Derivable {
  readonly decoded: Schema[];
  readonly replacements?: ReplacementTable | undefined;
}

export const openTable = (table: ProviderTable): OpenTable => ({ ...table, decoded: [], derived: new Map() });

/** `holder` is the body that the type stands in. Only earlier bodies may be named, so even a damaged table ends. */
function decodeType(table: OpenTable, code: string, holder: number): FieldType {
  const collection = COLLECTIONS.find((kind) => code.startsWith(TYPE_CODES[kind]));
  if (collection) return { kind: collection, element: decodeType(table, code.slice(1), holder) };
  const primitive = PRIMITIVES.find((kind) => code === TYPE_CODES[kind]);
  if (primitive) return { kind: primitive };
  return Number(code) < holder ? { kind: 'object', fields: decodeBody(table, Number(code)) } : { kind: 'dynamic' };
}

function decodeField(table: OpenTable, text: string, holder: number): [string, Field] {
  const [name = '', flags = '', type = ''] = text.split(':');
  const field = {
    type: decodeType(table, type, holder),
    required: flags.includes(FLAG_CODES.required),
    optional: flags.includes(FLAG_CODES.optional),
    computed: flags.includes(FLAG_CODES.computed),
    isBlock: flags.includes(FLAG_CODES.isBlock),
    writeOnly: flags.includes(FLAG_CODES.writeOnly),
    sensitive: flags.includes(FLAG_CODES.sensitive),
  };
  return [name, field];
}

function decodeBody(table: OpenTable, index: number): Schema {
  const { decoded } = table;
  const known = decoded[index];
  if (known) return known;
  const schema = new Map<string, Field>();
  for (const text of table.bodies[index]?.split(' ') ?? []) {
    if (text) schema.set(...decodeField(table, text, index));
  }
  decoded[index] = schema;
  return schema;
}

export function configurationInTable(table: OpenTable): Schema | undefined {
  return table.configuration === undefined ? undefined : decodeBody(table, table.configuration);
}

export function schemaInTable(table: OpenTable, kind: ObjectKind, type: string): Schema | undefined {
  const index = table.types[kind][type];
  return typeof index === 'number' ? decodeBody(table, index) : undefined;
}
