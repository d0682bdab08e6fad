import * as z from 'zod/mini';
import { printKey } from '../address/index.js';
import { distinctOrNone } from '../source/index.js';
import { RESOURCE_MODES } from './formats.js';
import { unknownFields, unknownPart } from './gaps.js';
import type { PlanGap, StoredObject } from './model.js';

const KNOWN_VERSION = 4;

const INSTANCE = z.looseObject({
  index_key: z.optional(z.union([z.string(), z.number()])),
  deposed: z.optional(z.string()),
  dependencies: z.optional(z.array(z.string())),
  create_before_destroy: z.optional(z.boolean()),
  /** OpenTofu has it here, and not on the resource, where the provider has `for_each`. */
  provider: z.optional(z.string()),
});

const RESOURCE = z.looseObject({
  module: z.optional(z.string()),
  mode: z.string(),
  type: z.string(),
  name: z.string(),
  provider: z.optional(z.string()),
  instances: z.array(INSTANCE),
});

const STATE = z.object({ version: z.number(), resources: z.array(RESOURCE) });

// Besides those that are read, these are known not to bear on order.
const RESOURCE_FIELDS = [...Object.keys(RESOURCE.shape), 'each'];
const INSTANCE_FIELDS = [
  ...Object.keys(INSTANCE.shape),
  ...['attributes', 'attributes_flat', 'sensitive_attributes', 'schema_version', 'private'],
  ...['identity', 'identity_schema_version', 'status', 'skip_destroy'],
];

/** All instances of a provider share one vertex. */
const withoutProviderKey = (provider: string): string => provider.replace(/("\]\.[\w-]+)\[.*\]$/, '$1');

function objectsOf(resource: z.infer<typeof RESOURCE>, gaps: PlanGap[]): StoredObject[] {
  const { module, mode, type, name, provider = '', instances } = resource;
  const address = [module, mode !== 'managed' && mode, type, name].filter(Boolean).join('.');
  if (!RESOURCE_MODES.includes(mode)) {
    gaps.push(unknownPart('kind of resource', mode));
    return [];
  }
  gaps.push(...unknownFields('state field', resource, RESOURCE_FIELDS, address));
  return instances.map((instance) => {
    gaps.push(...unknownFields('state field', instance, INSTANCE_FIELDS, address));
    return {
      address: address + printKey(instance.index_key),
      deposed: instance.deposed,
      provider: withoutProviderKey(instance.provider ?? provider),
      dependencies: instance.dependencies ?? [],
      createBeforeDestroy: instance.create_before_destroy,
    };
  });
}

function parseState(text: string): { objects: StoredObject[]; gaps: PlanGap[] } {
  const { version, resources } = STATE.parse(JSON.parse(text));
  const gaps = version === KNOWN_VERSION ? [] : [unknownPart('state version', version)];
  return { objects: resources.flatMap((resource) => objectsOf(resource, gaps)), gaps };
}

/** The refreshed state that an apply starts from. `previousText` is the one that is stored. */
export function readState(text: string, previousText = text): { objects: StoredObject[]; gaps: PlanGap[] } {
  const { objects, gaps } = parseState(text);
  const current = parseState(previousText).objects.filter(({ deposed }) => !deposed);
  const stored = new Map(current.map(({ address, dependencies }) => [address, dependencies]));
  const withFormer = (object: StoredObject): StoredObject => {
    const kept = new Set(object.dependencies);
    const former = stored.get(object.address)?.filter((dependency) => !kept.has(dependency));
    return { ...object, formerDependencies: distinctOrNone(former ?? []) };
  };
  return { objects: objects.map(withFormer), gaps };
}
