// Every change of a plan, from what becomes of each instance.
import { headerSpan, type Declaration, type Span } from '../../parser/index.js';
import { lifecycleFlag, lifecycleOf } from '../editing/index.js';
import { identityOf, isListedAddress, mayBeSame, printSteps } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import { ACTIONS, type Change, type Verdict } from './change.js';
import { editAt, partingOf } from './existence.js';
import { managedInstancesOf } from './instances.js';
import type { Landed } from './landing.js';
import type { Instance, Side, Step } from './model.js';
import { landedFor } from './planning.js';
import { removalOf } from './records.js';
import type { Sides } from './sides.js';

export interface Planned {
  /** The worst first. */
  readonly changes: readonly Change[];
  readonly destroyed: readonly Landed[];
  readonly created: readonly Instance[];
}

function guardOf({ block }: Declaration): Span | undefined {
  return lifecycleFlag(block, 'prevent_destroy') ? lifecycleOf(block)?.attributes.get('prevent_destroy') : undefined;
}

function declarationAt({ configuration }: Side, steps: readonly Step[]): Declaration | undefined {
  const scope = configuration.scopes.get(pathOf(steps.slice(0, -1)));
  return scope?.module?.declarations.get(steps.at(-1)?.name ?? '');
}

function ofCurrent(instance: Instance, landed: Landed | undefined): Change[] {
  const { steps, declaration, module, deciders } = instance;
  const isMoved =
    landed && landed.steps !== landed.old.steps && identityOf(landed.steps) !== identityOf(landed.old.steps);
  const moved: Verdict = { action: 'move', reason: 'moved', arguments: [], cause: editAt(instance, landed?.by?.span) };
  const verdict = module.side.outcomeOf(instance).verdict ?? (isMoved ? moved : undefined);
  if (!verdict) return [];
  return [
    {
      ...verdict,
      address: printSteps(steps),
      node: pathOf(steps),
      span: headerSpan(declaration.block),
      isBlockGone: false,
      movedFrom: isMoved ? printSteps(landed.old.steps) : undefined,
      isSample: deciders.length > 0,
      guard: verdict.action === 'replace' || verdict.mayDestroy ? guardOf(declaration) : undefined,
    },
  ];
}

function verdictOnOrphan(current: Side, { old, steps, by, mayBeMovedBy }: Landed, isLeftByMoves: boolean): Verdict {
  const { configuration } = current;
  const cause = editAt(old, by?.span);
  const around = steps.slice(1).map((_, i) => configuration.scopes.get(pathOf(steps.slice(0, i + 1))));
  const isInHidden = around.some((scope) => scope && current.isHidden(scope));
  if (isInHidden && by) return { action: 'move', reason: 'hidden-module', arguments: [], cause };
  const removal = declarationAt(current, steps) ? undefined : removalOf(configuration, steps);
  if (removal) {
    const action = removal.forgets ? 'forget' : 'destroy';
    return { action, reason: 'removed-block', arguments: [], cause: editAt(old, removal.span) };
  }
  const parting = partingOf(old, current, true, steps);
  if (mayBeMovedBy.length || isLeftByMoves)
    return { ...parting, action: 'may-change', reason: 'moved', mayDestroy: true };
  return by && parting.reason === 'block'
    ? { action: 'destroy', reason: 'moved', arguments: [], cause }
    : { ...parting, action: 'destroy' };
}

function ofOrphan(current: Side, landed: Landed, isLeftByMoves: boolean): Change {
  const { old, steps, by } = landed;
  const verdict = verdictOnOrphan(current, landed, isLeftByMoves);
  const declaration = declarationAt(current, steps);
  const isLost = verdict.action === 'destroy' || verdict.mayDestroy;
  return {
    ...verdict,
    address: printSteps(steps),
    node: pathOf(steps),
    span: headerSpan((declaration ?? old.declaration).block),
    isBlockGone: !declaration,
    movedFrom: by && printSteps(old.steps),
    isSample: old.deciders.length > 0,
    guard: isLost ? guardOf(declaration ?? old.declaration) : undefined,
  };
}

export function planAll({ state, current }: Sides): Planned {
  const instances = managedInstancesOf(current);
  const kept = new Set<Landed | undefined>();
  const changes = instances.flatMap((instance) => {
    const landed = landedFor(state, instance);
    kept.add(landed);
    // One that stands for many may be any of the old ones.
    if (!isListedAddress(instance.steps))
      for (const other of state.byBlock.get(pathOf(instance.steps)) ?? [])
        if (mayBeSame(other.steps, instance.steps)) kept.add(other);
    return ofCurrent(instance, landed);
  });
  const orphans = state.all.filter((landed) => !kept.has(landed));
  const lost = orphans.map((landed) => ofOrphan(current, landed, state.emptied.has(pathOf(landed.steps))));
  const rank = ({ action, mayDestroy }: Change): number =>
    ACTIONS.indexOf(action) - (mayDestroy && action === 'may-change' ? 0.5 : 0);
  return {
    changes: [...lost, ...changes].sort((a, b) => rank(a) - rank(b)),
    destroyed: orphans.filter(
      (_, i) => lost[i]?.action === 'destroy' && lost[i].reason !== 'moved' && lost[i].reason !== 'removed-block',
    ),
    created: instances.filter((instance) => current.outcomeOf(instance).verdict?.action === 'create'),
  };
}
