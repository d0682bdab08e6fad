// What `terraform providers schema -json` prints, as far as a table needs it.
import * as z from 'zod/mini';

export type TypeJson =
  | 'string'
  | 'number'
  | 'bool'
  | 'dynamic'
  | ['list' | 'set' | 'map', TypeJson]
  | ['object', Record<string, TypeJson>, ...unknown[]]
  | ['tuple', unknown];

const typeJson: z.ZodMiniType<TypeJson> = z.lazy(() =>
  z.union([
    z.enum(['string', 'number', 'bool', 'dynamic']),
    z.tuple([z.enum(['list', 'set', 'map']), typeJson]),
    z.tuple([z.literal('object'), z.record(z.string(), typeJson)], z.unknown()),
    z.tuple([z.literal('tuple'), z.unknown()]),
  ]),
);

const flag = z.optional(z.boolean());
const nestingMode = z.enum(['single', 'group', 'list', 'set', 'map']);

const attributeJson = z.object({
  type: z.optional(typeJson),
  get nested_type() {
    return z.optional(
      z.object({ nesting_mode: nestingMode, attributes: z.optional(z.record(z.string(), attributeJson)) }),
    );
  },
  required: flag,
  optional: flag,
  computed: flag,
  write_only: flag,
  sensitive: flag,
});

const blockJson = z.object({
  attributes: z.optional(z.record(z.string(), attributeJson)),
  get block_types() {
    const nested = z.object({ nesting_mode: nestingMode, block: blockJson, min_items: z.optional(z.number()) });
    return z.optional(z.record(z.string(), nested));
  },
});

const schemasByType = z.optional(z.record(z.string(), z.object({ block: blockJson })));

const providerJson = z.object({
  provider: z.optional(z.object({ block: blockJson })),
  resource_schemas: schemasByType,
  data_source_schemas: schemasByType,
  ephemeral_resource_schemas: schemasByType,
});

export const schemasJson = z.object({ provider_schemas: z.record(z.string(), providerJson) });

export type NestingMode = z.infer<typeof nestingMode>;
export type AttributeJson = z.infer<typeof attributeJson>;
export type BlockJson = z.infer<typeof blockJson>;
export type ProviderJson = z.infer<typeof providerJson>;
