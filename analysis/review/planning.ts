// What becomes of each instance of the new revision.
import { groupBy } from '../../parser/index.js';
import { identityOf, isListedAddress, mayBeSame } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import type { Verdict } from './change.js';
import { editAt, partingOf } from './existence.js';
import { bodyForms, type Fields } from './forms/index.js';
import { withoutIgnored } from './ignoring.js';
import { placeIn } from './instances.js';
import type { Landed, Relabelling } from './landing.js';
import type { Instance, Outcome, Side } from './model.js';
import { plannedObject, schemaFor } from './objects.js';
import { verdictOnSettings } from './providers.js';
import { importOf } from './records.js';
import { verdictOnVersion } from './releases.js';
import { verdictOnSensitivity, verdictOnTypes, verdictOnUnignored } from './same-values.js';
import { triggeredVerdicts } from './triggers.js';
import { isUntouched } from './untouched.js';
import { differencesIn, verdictOnArguments, worstVerdict } from './verdicts.js';

/** The objects of the old revision, where the plan finds them. */
export interface State {
  readonly side: Side;
  readonly all: readonly Landed[];
  readonly byAddress: ReadonlyMap<string, Landed>;
  readonly byBlock: ReadonlyMap<string, readonly Landed[]>;
  /** The starts of the addresses that get objects which cannot be listed: from a hidden module, or by keys not known. */
  readonly mayReceive: ReadonlySet<string>;
  /** The hidden modules that objects are moved out of. */
  readonly emptied: ReadonlySet<string>;
  /** The calls that hold objects, at any depth. */
  readonly calls: ReadonlySet<string>;
}

/** The hidden module that a move starts in. */
function hiddenStartOf(side: Side, { from }: Relabelling): string | undefined {
  const calls = from.slice(1).flatMap((_, i) => side.configuration.scopes.get(pathOf(from.slice(0, i + 1))) ?? []);
  return calls.find(side.isHidden)?.path;
}

export function stateOf(side: Side, all: readonly Landed[], moves: readonly Relabelling[]): State {
  const fromHidden = moves.filter((move) => hiddenStartOf(side, move));
  const byBlock = groupBy(all, ({ steps }) => pathOf(steps));
  const byKeys = all.flatMap(({ mayBeMovedBy }) => mayBeMovedBy.map(({ to }) => pathOf(to)));
  const calls = all.flatMap(({ steps }) => steps.slice(1).map((_, i) => pathOf(steps.slice(0, i + 1))));
  return {
    side,
    all,
    byBlock,
    byAddress: new Map(all.map((landed) => [identityOf(landed.steps), landed])),
    mayReceive: new Set([...byKeys, ...fromHidden.map(({ to }) => pathOf(to))]),
    emptied: new Set(fromHidden.flatMap((move) => hiddenStartOf(side, move) ?? [])),
    calls: new Set(calls),
  };
}

/** The old object that it is, or failing that one which it may be. */
export function landedFor({ byAddress, byBlock }: State, { steps }: Instance): Landed | undefined {
  const exact = byAddress.get(identityOf(steps));
  const others = exact ? [] : (byBlock.get(pathOf(steps)) ?? []);
  // Many instances that are listed on both sides need not be gone through.
  const mayFit = !isListedAddress(steps) || others.slice(0, 1).some((other) => !isListedAddress(other.steps));
  return exact ?? (mayFit ? others.find((other) => mayBeSame(other.steps, steps)) : undefined);
}

/** The arguments of a resource, or of a call whose module is hidden. */
export function argumentsOf(instance: Instance): Fields {
  const fields = bodyForms(instance.declaration.block, placeIn(instance.module, instance));
  if (instance.declaration.kind === 'module') fields.delete('providers');
  return fields;
}

function verdictOnNew(state: State, instance: Instance): Verdict {
  const { steps, module } = instance;
  const imported = importOf(module.side.configuration, steps);
  if (imported) return { action: 'may-change', reason: 'imported', arguments: [], cause: editAt(instance, imported) };
  const parting = partingOf(instance, state.side, false);
  const mayBeMoved = steps.some((_, i) => state.mayReceive.has(pathOf(steps.slice(0, i + 1))));
  if (state.calls.has(pathOf(steps)))
    return { ...parting, action: 'may-change', reason: 'hidden-module', mayDestroy: true };
  return mayBeMoved
    ? { ...parting, action: 'may-change', reason: 'moved', mayDestroy: true }
    : { ...parting, action: 'create' };
}

/** Set where it cannot be told that the same instances exist as before. */
function verdictOnKeys(state: State, landed: Landed, instance: Instance): Verdict | undefined {
  const idsOf = ({ deciders }: Instance): string => deciders.map(({ shape }) => shape.id).join();
  if (idsOf(landed.old) === idsOf(instance)) return undefined;
  return { ...partingOf(instance, state.side, false), action: 'may-change', reason: 'keys', mayDestroy: true };
}

function asNew(state: State, instance: Instance): Outcome {
  const fields = argumentsOf(instance);
  const verdict = verdictOnNew(state, instance);
  const acting = verdict.reason === 'imported' ? { ...verdict, mayDestroy: true } : verdict;
  return { fields: () => fields, verdict, object: plannedObject(instance, fields, acting, undefined) };
}

function byArguments(state: State, was: Instance, instance: Instance): Outcome {
  const old = state.side.outcomeOf(was);
  const { module, declaration } = instance;
  const configured = argumentsOf(instance);
  const compared = withoutIgnored(module.side.forms, declaration.block, schemaFor(instance), old.fields(), configured);
  const oldOf = (other: Instance): Outcome | undefined => {
    const found = landedFor(state, other);
    return found && state.side.outcomeOf(found.old);
  };
  const verdict = worstVerdict([
    verdictOnArguments(instance, differencesIn(instance, old.fields(), compared)),
    ...triggeredVerdicts(instance, oldOf),
    verdictOnTypes(instance, old.fields(), compared),
    verdictOnUnignored(was, instance, configured),
  ]);
  const fields = verdict?.action === 'replace' ? configured : compared;
  if (verdict) return { fields: () => fields, object: plannedObject(instance, fields, verdict, old), verdict };
  const marked = verdictOnSensitivity(instance, old.fields(), compared);
  return marked ? { ...old, verdict: marked } : old;
}

/** The provider converts the state, by rules that no schema shows. */
function asOtherType(state: State, old: Outcome, instance: Instance): Outcome {
  const fields = argumentsOf(instance);
  const parting = partingOf(instance, state.side, false);
  const verdict: Verdict = { ...parting, action: 'may-change', reason: 'other-type', mayDestroy: true };
  return { fields: () => fields, verdict, object: plannedObject(instance, fields, verdict, old) };
}

export function plan(state: State, instance: Instance): Outcome {
  const landed = landedFor(state, instance);
  if (!landed) return asNew(state, instance);
  const old = state.side.outcomeOf(landed.old);
  if (landed.old.declaration.type !== instance.declaration.type) return asOtherType(state, old, instance);
  const own = isUntouched(landed.old, instance) ? old : byArguments(state, landed.old, instance);
  // These leave what the object has as it is, so nothing follows from them for those that read it.
  const ofProvider =
    instance.declaration.kind === 'resource'
      ? [verdictOnSettings(landed.old, instance), verdictOnVersion(landed.old, instance)]
      : [];
  const verdict = worstVerdict([own.verdict, verdictOnKeys(state, landed, instance), ...ofProvider]);
  return verdict === own.verdict ? own : { ...own, verdict };
}
