import { nestedBlockType, providerNodeOf } from '../../parser/index.js';
import {
  derivedFrom,
  evaluateAttribute,
  fieldsOf,
  isNull,
  NULL,
  OPAQUE,
  qualified,
  stringOf,
  type Doubt,
  type Value,
} from '../evaluate/index.js';
import type { JoinedTags } from '../knowledge/index.js';
import { moduleEnvironment, nodeIdOf } from './instances.js';
import type { Instance, ModuleInstance, Run } from './model.js';

/** The tags that the resource's provider adds to its own. */
function defaultTags(run: Run, instance: Instance, { argument, defaultsBlock }: JoinedTags): Value {
  const { graph, declared } = run.configuration;
  const node = providerNodeOf(graph.byId.get(nodeIdOf(instance)));
  if (!node || node.missing) return OPAQUE;
  const provider = declared[node.index];
  const block = provider?.declaration.block.blocks.find((inner) => nestedBlockType(inner) === defaultsBlock);
  if (!provider || !block) return NULL;
  let module: ModuleInstance | undefined = instance.module;
  while (module && module.scope !== provider.scope) module = module.call?.module;
  if (!module || block.type === 'dynamic') return OPAQUE;
  const tags = block.attributes.get(argument);
  return tags ? evaluateAttribute(tags, moduleEnvironment(module)) : NULL;
}

/** What the plan holds for a new resource's tags, joined to the provider's. `known` stands for what it fills in. */
export function plannedTags(
  run: Run,
  instance: Instance,
  joined: JoinedTags,
  { own, known, unknown }: { own: Value; known: Value; unknown: Doubt },
): Value {
  const maps = [defaultTags(run, instance, joined), own].filter((map) => !isNull(map));
  const whole = derivedFrom([known, ...maps]);
  if (whole.kind === 'unknown') return { ...unknown, cause: whole.cause, trail: whole.trail, reads: whole.reads };
  const tags = new Map(maps.flatMap((map) => (map.kind === 'mapping' ? [...fieldsOf(map)] : [])));
  const values = [...tags.values()].filter((value) => !isNull(value));
  const areAllListed = maps.every((map) => map.kind === 'mapping' && !map.rest);
  const hasEmptyValue = values.some((value) => stringOf(value) === '');
  if (areAllListed && (hasEmptyValue || !values.length)) return unknown;
  return values.length && !hasEmptyValue ? whole : qualified(unknown, 'may-have-tags');
}
