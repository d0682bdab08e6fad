// What the plan does to an object that both revisions have.
import { distinct, headerSpan, nestedBlockType, type Span } from '../../parser/index.js';
import { declaredOf } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import type { Action, Reason, Verdict } from './change.js';
import { differencesOf, type Difference } from './differences.js';
import { blame, likenessOf, literal, type Fields } from './forms/index.js';
import type { Instance } from './model.js';

export function spanOfArgument({ declaration: { block } }: Instance, name: string | undefined): Span {
  const nested = block.blocks.find((inner) => nestedBlockType(inner) === name);
  return block.attributes.get(name ?? '') ?? headerSpan(nested ?? block);
}

export function differencesIn(instance: Instance, old: Fields, current: Fields): Difference[] {
  const { forms, run } = instance.module.side;
  if (instance.declaration.kind !== 'module')
    return differencesOf({ ...declaredOf(instance), forms, schemas: run.given.runtime.schemas }, old, current);
  const unset = literal(forms, null);
  return distinct([...current.keys(), ...old.keys()]).flatMap((name): Difference[] => {
    const [a, b] = [old.get(name), current.get(name)];
    if (likenessOf(a ?? unset, b ?? unset) === 'same') return [];
    return [{ path: [name], likeness: 'maybe', effect: undefined, old: a, current: b }];
  });
}

interface Kind {
  readonly fits: (difference: Difference) => boolean;
  readonly action: Action;
  readonly reason: Reason;
  readonly mayDestroy?: boolean;
}

/** The first that fits decides, so that nothing is called an update which may be a replacement. */
const KINDS: readonly Kind[] = [
  { fits: (d) => d.likeness === 'differs' && d.effect === 'replace', action: 'replace', reason: 'arguments' },
  {
    fits: (d) => d.likeness === 'differs' && !d.effect,
    action: 'may-change',
    reason: 'unknown-effect',
    mayDestroy: true,
  },
  {
    fits: (d) => d.likeness === 'maybe' && d.effect !== 'update',
    action: 'may-change',
    reason: 'arguments',
    mayDestroy: true,
  },
  {
    fits: (d) => d.likeness === 'default' && d.effect !== 'update',
    action: 'may-change',
    reason: 'default',
    mayDestroy: true,
  },
  { fits: (d) => d.likeness === 'differs', action: 'update', reason: 'arguments' },
  { fits: (d) => d.likeness === 'maybe', action: 'may-change', reason: 'arguments' },
  { fits: () => true, action: 'may-change', reason: 'default' },
];

export function verdictOnArguments(instance: Instance, differences: readonly Difference[]): Verdict | undefined {
  const kind = KINDS.find(({ fits }) => differences.some(fits));
  const deciding = kind ? differences.filter(kind.fits) : [];
  const [first] = deciding;
  if (!kind || !first) return undefined;
  const current = first.current ?? literal(instance.module.side.forms, null);
  return {
    action: kind.action,
    reason: instance.declaration.kind === 'module' ? 'hidden-module' : kind.reason,
    arguments: distinct(deciding.map(({ path }) => path.join('.'))),
    cause: blame(first.old, current, pathOf(instance.steps), spanOfArgument(instance, first.path[0])),
    mayDestroy: kind.mayDestroy ?? false,
  };
}

function rankOf({ action, mayDestroy }: Verdict): number {
  if (action === 'may-change') return mayDestroy ? 1 : 3;
  return action === 'replace' ? 0 : 2;
}

export function worstVerdict(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  return verdicts.flatMap((verdict) => verdict ?? []).sort((a, b) => rankOf(a) - rankOf(b))[0];
}
