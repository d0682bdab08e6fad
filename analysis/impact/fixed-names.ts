// Names and addresses that a replacement keeps, although only one object can hold them.
import type { Attribute, Declaration, GraphNode } from '../../parser/index.js';
import { doubtOf, isNull, stringOf } from '../evaluate/index.js';
import { uniqueArgumentsOf, type UniqueName } from '../knowledge/index.js';
import { changeOf, instancesOfNode, valueIn, type Instance, type Run } from '../predict/index.js';
import { createdFirst } from './lifecycle.js';
import { isReplaced, isSurelyReplaced, replacedOfTypes } from './replaced.js';
import { argumentAtPath } from './spelling.js';

export interface FixedName {
  readonly naming: UniqueName;
  readonly attribute: Attribute;
}

export interface NameTaken extends FixedName {
  readonly node: GraphNode;
  /** The id of the resource where `create_before_destroy` is written. */
  readonly from: string;
  /** Unset where its replacement is only likely. */
  readonly isSure: boolean;
}

/** The arguments that are written, and whose value only one object can hold. */
export function uniqueArgumentsIn({ type, block }: Declaration): FixedName[] {
  return uniqueArgumentsOf(type).flatMap((naming) => {
    const attribute = argumentAtPath(block, naming.argument.split('.'))?.attribute;
    return attribute ? [{ naming, attribute }] : [];
  });
}

/** Not where the provider makes up the value, or the run gives the new object another. */
function isFixed(run: Run, instance: Instance, { naming, attribute }: FixedName): boolean {
  const value = valueIn(instance, attribute.value);
  const isEmpty = stringOf(value) === '' || (value.kind === 'list' && !value.items.length);
  if (isNull(value) || isEmpty || doubtOf(value)) return false;
  return ![...changeOf(run, instance).through.keys()].some((name) => naming.within.test(name));
}

function fixedNameIn(run: Run, instance: Instance): FixedName | undefined {
  return uniqueArgumentsIn(instance.declaration).find((each) => isFixed(run, instance, each));
}

/** An address goes before a name: while that is fixed, a new name is of no use. */
export function fixedNameOf(run: Run, node: GraphNode): FixedName | undefined {
  const fixed = instancesOfNode(run, node).flatMap((instance) => fixedNameIn(run, instance) ?? []);
  return fixed.find(({ naming }) => naming.isAddress) ?? fixed[0];
}

/** Whether the run replaces it with an object that cannot exist beside the old one. */
export function isReplacedUnderSameName(run: Run, node: GraphNode): boolean {
  return instancesOfNode(run, node).some(
    (instance) => !!fixedNameIn(run, instance) && isReplaced(run, { node, instance }),
  );
}

/** The replaced objects whose successor is created first, under the same name. */
export function namesTaken(run: Run): NameTaken[] {
  const taken = new Map<GraphNode, NameTaken>();
  for (const { node, instance } of replacedOfTypes(run, (type) => uniqueArgumentsOf(type).length > 0)) {
    const from = createdFirst(run.configuration).get(node);
    const name = from === undefined ? undefined : fixedNameIn(run, instance);
    if (!from || !name || taken.get(node)?.isSure) continue;
    taken.set(node, { ...name, node, from, isSure: isSurelyReplaced(run, instance) });
  }
  return [...taken.values()];
}
