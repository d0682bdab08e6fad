// Names that a replacement keeps, although only one object can hold them.
import type { Attribute, GraphNode } from '../../parser/index.js';
import { doubtOf, isNull, stringOf } from '../evaluate/index.js';
import { uniqueNameOf, type UniqueName } from '../knowledge/index.js';
import { changeOf, instancesOfNode, type Instance, type Run } from '../predict/index.js';
import { createdFirst } from './lifecycle.js';
import { replacedOfTypes } from './replaced.js';
import { valueIn } from './spelling.js';

export interface FixedName {
  readonly naming: UniqueName;
  readonly attribute: Attribute;
}

export interface NameTaken extends FixedName {
  readonly node: GraphNode;
  /** The id of the resource where `create_before_destroy` is written. */
  readonly from: string;
}

/** Undefined where the provider makes up the name, or the source gives each new object another. */
function fixedNameIn(run: Run, instance: Instance): FixedName | undefined {
  const { type, block } = instance.declaration;
  const naming = uniqueNameOf(type);
  const attribute = naming && block.attributes.get(naming.argument);
  if (!attribute) return undefined;
  const value = valueIn(instance, attribute.value);
  if (isNull(value) || stringOf(value) === '' || doubtOf(value)) return undefined;
  const moves = [...changeOf(run, instance).through.keys()].some((name) => naming.within.test(name));
  return moves ? undefined : { naming, attribute };
}

export function fixedNameOf(run: Run, node: GraphNode): FixedName | undefined {
  return instancesOfNode(run, node).flatMap((instance) => fixedNameIn(run, instance) ?? [])[0];
}

/** The replaced objects whose successor is created first, under the same name. */
export function namesTaken(run: Run): NameTaken[] {
  const taken = new Map<GraphNode, NameTaken>();
  for (const { node, instance } of replacedOfTypes(run, (type) => !!uniqueNameOf(type))) {
    const from = createdFirst(run.configuration).get(node);
    const name = from === undefined ? undefined : fixedNameIn(run, instance);
    if (from && name) taken.set(node, { ...name, node, from });
  }
  return [...taken.values()];
}
