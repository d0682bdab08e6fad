import {
  addToGroup,
  contentOf,
  isMetaArgument,
  isMetaBlock,
  iteratorName,
  nestedBlockType,
  type Block,
} from '../../parser/index.js';
import {
  anyOf,
  bind,
  derivedFrom,
  evaluateAttribute,
  itemsOf,
  list,
  mapping,
  membersToVisit,
  OPAQUE,
  sampled,
  type Environment,
  type Value,
} from '../evaluate/index.js';
import { instanceEnvironment } from './instances.js';
import type { Instance } from './model.js';
import { keyAndValue } from './repetition.js';

/** The blocks that one nested block stands for: a list, or something vaguer for a `dynamic` block. */
function expandBlock(block: Block, outer: Environment): Value {
  if (block.type !== 'dynamic') return list([mapping(bodyValues(block, outer, false))]);
  const [source, content] = [block.attributes.get('for_each'), contentOf(block)];
  if (!source || !content) return list([]);
  const members = membersToVisit(evaluateAttribute(source, outer), outer);
  if (members.kind === 'blocked') return members.doubt;
  const iterator = iteratorName(block);
  const environment = {
    ...outer,
    repeats: outer.repeats * (members.kind === 'listed' ? Math.max(members.entries.length, 1) : 1),
  };
  const expand = (key: Value, value: Value): Value =>
    mapping(bodyValues(content, bind(environment, iterator, keyAndValue(key, value)), false));
  return members.kind === 'listed'
    ? list(members.entries.map(([key, value]) => expand(key, value)))
    : sampled(expand(members.decider ?? OPAQUE, members.sample), members.nonEmpty, members.decider);
}

function joinBlocks(groups: readonly Value[]): Value {
  if (groups.every((group) => group.kind === 'list')) return list(groups.flatMap(itemsOf), 'blocks');
  const whole = derivedFrom(groups, 'shape');
  return whole.kind === 'opaque' ? anyOf([whole, ...groups], whole) : whole;
}

function bodyValues(block: Block, environment: Environment, isTop: boolean): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const attribute of block.attributes.values()) {
    if (!isTop || !isMetaArgument(attribute.name))
      values.set(attribute.name, evaluateAttribute(attribute, environment));
  }
  const groups = new Map<string, Value[]>();
  for (const inner of block.blocks) {
    if (isTop && isMetaBlock(inner)) continue;
    addToGroup(groups, nestedBlockType(inner), expandBlock(inner, environment));
  }
  for (const [type, group] of groups) values.set(type, joinBlocks(group));
  return values;
}

/** What the provider is given: each argument and each type of nested block, by name. */
export function argumentsOf(instance: Instance): Map<string, Value> {
  return bodyValues(instance.declaration.block, instanceEnvironment(instance), true);
}
