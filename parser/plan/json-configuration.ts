// The configuration as a plan's JSON has it.
import * as z from 'zod/mini';

const REPEATED = {
  expressions: z.optional(z.record(z.string(), z.unknown())),
  count_expression: z.optional(z.unknown()),
  for_each_expression: z.optional(z.unknown()),
  depends_on: z.optional(z.array(z.string())),
};

/** A resource or a module call. */
export type JsonBlock = z.infer<z.ZodMiniObject<typeof REPEATED>>;

const JSON_MODULE = z.object({
  resources: z.optional(z.array(z.object({ ...REPEATED, address: z.string(), provider_config_key: z.string() }))),
  outputs: z.optional(
    z.record(z.string(), z.object({ expression: z.optional(z.unknown()), depends_on: REPEATED.depends_on })),
  ),
  actions: z.optional(z.array(z.unknown())),
  module_calls: z.optional(z.record(z.string(), z.object({ ...REPEATED, module: z.optional(z.unknown()) }))),
});

export const JSON_CONFIGURATION = z.object({
  provider_config: z.optional(
    z.record(
      z.string(),
      z.object({
        name: z.string(),
        full_name: z.optional(z.string()),
        alias: z.optional(z.string()),
        module_address: z.optional(z.string()),
        expressions: REPEATED.expressions,
      }),
    ),
  ),
  root_module: z.optional(z.unknown()),
});

/** Every module of the configuration, callers first. */
export function modulesIn(root: unknown): (z.infer<typeof JSON_MODULE> & { path: string; prefix: string })[] {
  const modules = [{ path: '', prefix: '', ...JSON_MODULE.parse(root ?? {}) }];
  for (const { prefix, module_calls = {} } of modules) {
    for (const [name, call] of Object.entries(module_calls)) {
      const path = `${prefix}module.${name}`;
      modules.push({ path, prefix: `${path}.`, ...JSON_MODULE.parse(call.module ?? {}) });
    }
  }
  return modules;
}
