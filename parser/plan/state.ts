import * as z from 'zod/mini';
import { printKey } from '../address/index.js';
import type { StoredObject } from './model.js';

/** Parsing drops every field that is not named here, and so every value. */
const STATE = z.object({
  resources: z.array(
    z.object({
      module: z.optional(z.string()),
      mode: z.string(),
      type: z.string(),
      name: z.string(),
      provider: z.string(),
      instances: z.array(
        z.object({
          index_key: z.optional(z.union([z.string(), z.number()])),
          deposed: z.optional(z.string()),
          dependencies: z.optional(z.array(z.string())),
          create_before_destroy: z.optional(z.boolean()),
        }),
      ),
    }),
  ),
});

export function readStoredObjects(text: string): StoredObject[] {
  return STATE.parse(JSON.parse(text)).resources.flatMap(({ module, mode, type, name, provider, instances }) => {
    const resource = [module, mode === 'data' && 'data', type, name].filter(Boolean).join('.');
    return instances.map(({ index_key, deposed, dependencies = [], create_before_destroy }) => ({
      address: resource + printKey(index_key),
      deposed,
      provider,
      dependencies,
      createBeforeDestroy: create_before_destroy,
    }));
  });
}
