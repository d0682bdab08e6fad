import * as z from 'zod/mini';
import { InputError, providerNames } from '../../../parser/index.js';
import { FLAG_CODES, TYPE_CODES, type ProviderTable } from './table.js';
import {
  schemasJson,
  type AttributeJson,
  type BlockJson,
  type NestingMode,
  type ProviderJson,
  type TypeJson,
} from './terraform-json.js';

/** Each body's text, with its number. */
type Bodies = Map<string, number>;

function storeBody(bodies: Bodies, fields: readonly string[]): number {
  const text = fields.toSorted().join(' ');
  const index = bodies.get(text) ?? bodies.size;
  bodies.set(text, index);
  return index;
}

function nested(mode: NestingMode, body: number): string {
  return mode === 'single' || mode === 'group' ? String(body) : TYPE_CODES[mode] + String(body);
}

/** The members of an object type have no flags of their own: they go with the attribute that holds them. */
function encodeType(bodies: Bodies, type: TypeJson): string {
  if (typeof type === 'string') return TYPE_CODES[type];
  if (type[0] === 'tuple') return TYPE_CODES.dynamic;
  if (type[0] !== 'object') return TYPE_CODES[type[0]] + encodeType(bodies, type[1]);
  const members = Object.entries(type[1]).map(([name, member]) => `${name}::${encodeType(bodies, member)}`);
  return String(storeBody(bodies, members));
}

function encodeAttribute(bodies: Bodies, name: string, attribute: AttributeJson): string {
  const { type = 'dynamic', nested_type: inner } = attribute;
  const flags = [
    attribute.required && FLAG_CODES.required,
    attribute.optional && FLAG_CODES.optional,
    attribute.computed && FLAG_CODES.computed,
    attribute.write_only && FLAG_CODES.writeOnly,
    attribute.sensitive && FLAG_CODES.sensitive,
  ];
  const code = inner ? nested(inner.nesting_mode, encodeBlock(bodies, inner)) : encodeType(bodies, type);
  return `${name}:${flags.filter(Boolean).join('')}:${code}`;
}

function encodeBlock(bodies: Bodies, { attributes = {}, block_types: blocks = {} }: BlockJson): number {
  const attributeFields = Object.entries(attributes).map(([name, attribute]) =>
    encodeAttribute(bodies, name, attribute),
  );
  const blockFields = Object.entries(blocks).map(([name, { nesting_mode: mode, block, min_items: least }]) => {
    const flags = (least ? FLAG_CODES.required : FLAG_CODES.optional) + FLAG_CODES.isBlock;
    return `${name}:${flags}:${nested(mode, encodeBlock(bodies, block))}`;
  });
  return storeBody(bodies, [...attributeFields, ...blockFields]);
}

function tableOf(source: string, provider: ProviderJson): ProviderTable {
  const bodies: Bodies = new Map();
  const encodeAll = (schemas: ProviderJson['resource_schemas'] = {}): Record<string, number> =>
    Object.fromEntries(Object.entries(schemas).map(([type, { block }]) => [type, encodeBlock(bodies, block)]));
  const types = {
    resource: encodeAll(provider.resource_schemas),
    data: encodeAll(provider.data_source_schemas),
    ephemeral: encodeAll(provider.ephemeral_resource_schemas),
  };
  const configuration = provider.provider && encodeBlock(bodies, provider.provider.block);
  const { qualified } = providerNames(source.toLowerCase());
  return { provider: qualified, version: '', types, configuration, bodies: [...bodies.keys()] };
}

function parseJson<T>(shape: z.ZodMiniType<T>, name: string, text: string): T {
  const remedy = 'Give the output of `terraform providers schema -json`, run after `terraform init`.';
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(`${name} is not JSON, or is cut off. ${remedy}`);
  }
  const result = shape.safeParse(json);
  if (result.success) return result.data;
  const place = result.error.issues[0]?.path.join('.') || 'provider_schemas';
  throw new InputError(`${name} holds no provider schemas: \`${place}\` is missing or malformed. ${remedy}`);
}

/** A table for each provider in the text. Throws an `InputError` when it is not what Terraform prints. */
export function compactSchemas(name: string, text: string): ProviderTable[] {
  const providers = parseJson(schemasJson, name, text).provider_schemas;
  return Object.entries(providers).map(([source, provider]) => tableOf(source, provider));
}

const places = z.record(z.string(), z.number());
const tableJson = z.object({
  provider: z.string(),
  version: z.string(),
  types: z.object({ resource: places, data: places, ephemeral: places }),
  configuration: z.optional(z.number()),
  bodies: z.array(z.string()),
});

/** Reads back a table that was stored in a workspace. Throws an `InputError`. */
export function parseTable(name: string, text: string): ProviderTable {
  return parseJson(tableJson, name, text);
}
