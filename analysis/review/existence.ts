// Why an instance is in only one of the revisions.
import { headerSpan } from '../../parser/index.js';
import { repetitionAttribute } from '../predict/index.js';
import { pathOf } from '../cycles/index.js';
import type { Cause, Verdict } from './change.js';
import { blame, literal } from './forms/index.js';
import { moduleOf, repetitionOf } from './instances.js';
import type { Instance, ModuleInstance, Side, Step } from './model.js';

export const levelsOf = (instance: Instance): Instance[] =>
  instance.module.call ? [...levelsOf(instance.module.call), instance] : [instance];

/** The outermost level of an instance that the other revision lacks: a block, or one key of a block. */
export function partingOf(
  instance: Instance,
  other: Side,
  isOld: boolean,
  steps: readonly Step[] = instance.steps,
): Pick<Verdict, 'reason' | 'cause' | 'arguments'> {
  const levels = levelsOf(instance);
  let module: ModuleInstance | undefined = moduleOf(other, other.configuration.root, undefined);
  for (const [i, { name, key }] of steps.entries()) {
    const own = levels[Math.min(i, levels.length - 1)] ?? instance;
    const declaration = module.scope.module?.declarations.get(name);
    const node = pathOf(steps.slice(0, i + 1));
    if (!declaration) {
      const first = { kind: isOld ? 'removed' : 'added', node, span: headerSpan(own.declaration.block) } as const;
      return { reason: 'block', arguments: [], cause: { trail: undefined, first } };
    }
    const repetition = repetitionOf(module, declaration);
    const twin: Instance | undefined = repetition.decider
      ? repetition.instances[0]
      : instanceAt(repetition.instances, key);
    const scope = module.scope.children.get(declaration.name);
    const ownRepetition = repetitionOf(own.module, own.declaration);
    const isSameSource = (repetition.decider?.shape.id ?? -1) === (ownRepetition.decider?.shape.id ?? -1);
    if (twin && isSameSource && scope && i < steps.length - 1) {
      module = moduleOf(other, scope, twin);
      continue;
    }
    const [before, now] = isOld ? [ownRepetition, repetition] : [repetition, ownRepetition];
    const current = isOld ? declaration : own.declaration;
    const attribute = repetitionAttribute(current);
    const cause = blame(
      before.source,
      now.source ?? literal(other.forms, null),
      node,
      attribute ?? headerSpan(current.block),
    );
    const argument = attribute ?? repetitionAttribute(isOld ? own.declaration : declaration);
    return { reason: 'keys', arguments: argument ? [argument.name] : [], cause };
  }
  return { reason: 'block', arguments: [], cause: editAt(instance) };
}

const instanceAt = (instances: readonly Instance[], key: Step['key']): Instance | undefined =>
  typeof key === 'number' ? instances[key] : instances.find(({ steps }) => steps.at(-1)?.key === key);

export function editAt({ steps, declaration }: Instance, span = headerSpan(declaration.block)): Cause {
  return { trail: undefined, first: { kind: 'edit', node: pathOf(steps), span } };
}
