import {
  isGroupVertex,
  type Edge,
  type FlagOrigin,
  type InstanceOperation,
  type OrderCause,
} from '../../parser/index.js';

function happens({ address, does }: InstanceOperation): string {
  if (does === 'destroy-old') return `the old \`${address}\` is destroyed`;
  const participles = {
    create: 'created',
    update: 'updated',
    read: 'read',
    destroy: 'destroyed',
    forget: 'forgotten',
    check: 'checked',
  };
  return `\`${address}\` is ${participles[does]}`;
}

const FLAGS: Readonly<Record<FlagOrigin, string>> = {
  source: 'it is `create_before_destroy`',
  dependent: 'it inherits `create_before_destroy` from what depends on it',
  state: 'the state marks it `create_before_destroy`',
  deposed: 'it is left over from a `create_before_destroy` replacement',
};

function dependencyOf({ dependent, dependency, isInSource }: NonNullable<OrderCause['stored']>): string {
  if (isInSource) return `\`${dependent}\` depends on \`${dependency}\``;
  return `the state remembers that \`${dependent}\` depended on \`${dependency}\`, though the source no longer says so`;
}

export function explainOrder({ waiter, awaited, stored, flag }: OrderCause): string {
  const reasons = [flag && FLAGS[flag], stored && dependencyOf(stored)].filter(Boolean);
  const usual = `a replacement ${awaited.does === 'forget' ? 'forgets' : 'destroys'} first`;
  const sentence = `${happens(waiter)} only after ${happens(awaited)}, because ${reasons.join(', and ') || usual}`;
  return sentence.replace(/^t/, 'T');
}

export function explainMembership({ from, to }: Edge): string {
  return `\`${isGroupVertex(from) ? to.id : from.id}\` is one of those instances`;
}
