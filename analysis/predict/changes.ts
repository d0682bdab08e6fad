import { spanOf, stepKey, type Reference } from '../../parser/index.js';
import {
  either,
  evaluate,
  mapFields,
  OPAQUE,
  originOf,
  qualified,
  stringOf,
  through,
  undecided,
  worstOf,
  type Doubt,
  type Value,
} from '../evaluate/index.js';
import { isNeverUpdated, isReplacing, schemaOf } from '../knowledge/index.js';
import { doubtOfChange, effectsOfValue, isOnlyLikely, type ArgumentEffect } from './argument-effects.js';
import { argumentsOf } from './arguments.js';
import { doubtAboutExisting } from './choices.js';
import { withAnyEdited } from './edited-arguments.js';
import { withoutIgnored } from './ignore-changes.js';
import { declaredOf, instanceEnvironment, isNamedBy, nodeIdOf } from './instances.js';
import { memoised } from './memo.js';
import type { Change, Instance, Run } from './model.js';
import { asStored, pendingObject, settledObject, updatedObject } from './planned-object.js';
import { doubtFromProvider } from './provider-settings.js';
import { ON_A_CYCLE, repetitionOf } from './repetition.js';

type Fields = ReadonlyMap<string, Value>;

const NONE: ReadonlyMap<string, Doubt> = new Map();
const CYCLIC: Change = { action: 'maybe', cause: ON_A_CYCLE, through: NONE, ignored: NONE, value: ON_A_CYCLE };
const TRIGGERS = 'replace_triggered_by';

/** What a first apply does, which needs none of the arguments. */
export function creationOf(run: Run, instance: Instance): Doubt {
  const id = nodeIdOf(instance);
  const isImported = run.root.scope.module?.imports.some(({ to }) => to === id);
  return isImported ? undecided({ kind: 'imported', id }) : { kind: 'unknown', cause: { kind: 'created', id } };
}

/** What one entry of `replace_triggered_by` sees. */
function triggerOf(run: Run, instance: Instance, { syntax, target, addressSteps, file }: Reference): Doubt | undefined {
  const environment = { ...instanceEnvironment(instance), file };
  const rest = syntax.steps.slice(addressSteps);
  const declaration = instance.module.scope.module?.declarations.get(target);
  const namesAttribute = rest.some((step, i) => step.kind === 'attribute' || (i > 0 && stepKey(step) !== undefined));
  if (declaration?.kind !== 'resource' || namesAttribute) return doubtOfChange(evaluate(syntax, environment));
  const key = rest[0]?.kind === 'index' ? stringOf(evaluate(rest[0].key, environment)) : undefined;
  const watched = repetitionOf(run, instance.module, declaration).instances.filter(
    (each) => key === undefined || each.key === undefined || String(each.key) === key,
  );
  const cause = worstOf(watched.map((each) => changeOf(run, each).cause ?? OPAQUE));
  return cause && through(cause, { node: instance.module.scope.prefix + target, span: spanOf(file, syntax) });
}

export function doubtsOf(fields: Fields): Map<string, Doubt> {
  const doubts = new Map<string, Doubt>();
  for (const [name, value] of fields) {
    const doubt = doubtOfChange(value);
    if (doubt) doubts.set(name, doubt);
  }
  return doubts;
}

/** An instance's arguments beside what the state has. */
interface Comparison extends Pick<Change, 'through' | 'ignored'> {
  readonly configured: Fields;
  /** With what `ignore_changes` covers left as the state has it. */
  readonly compared: Fields;
  readonly effects: readonly ArgumentEffect[];
}

function compare(run: Run, instance: Instance): Comparison {
  const { block, references } = instance.declaration;
  const schema = schemaOf(run.given.runtime.schemas, declaredOf(instance));
  const configured = argumentsOf(instance);
  const compared = withoutIgnored(block, schema, configured);
  const changed = doubtsOf(compared);
  const ignored = new Map([...doubtsOf(configured)].filter(([name]) => !changed.has(name)));
  for (const name of changed.keys()) if (schema?.get(name)?.writeOnly) changed.delete(name);
  const effects = [...compared].flatMap(([name, value]) =>
    changed.has(name) ? effectsOfValue(run, instance, [name], value) : [],
  );
  const triggers = references.filter(({ role }) => role === 'trigger');
  const trigger = worstOf(triggers.flatMap((reference) => triggerOf(run, instance, reference) ?? []));
  if (trigger) {
    changed.set(TRIGGERS, trigger);
    effects.push({ argument: TRIGGERS, doubt: trigger, effect: 'replace' });
  }
  const isChosen = isNamedBy(run.scenario.change ?? [], instance);
  const edited = (fields: Fields): Fields => (isChosen ? withAnyEdited(run, instance, fields) : fields);
  return { configured: edited(configured), compared: edited(compared), effects, through: changed, ignored };
}

type Outcome = Pick<Change, 'action' | 'cause'>;

function decide(run: Run, instance: Instance, { through: changed, effects }: Comparison): Outcome {
  const { scenario } = run;
  const id = nodeIdOf(instance);
  const [replaced, updated] = [isNamedBy(scenario.replace, instance), isNamedBy(scenario.change ?? [], instance)];
  const chosen = (action: 'replace' | 'update', isPartial: boolean): Doubt => ({
    kind: 'unknown',
    cause: { kind: 'chosen', id, action, isPartial },
  });
  const because = (
    action: 'replace' | 'update' | 'change',
    { argument, doubt }: ArgumentEffect,
    likely?: 'replace' | 'update',
  ): Outcome => {
    const cause = { kind: 'changes', id, action, likely, argument, origin: originOf(doubt.cause) } as const;
    return { action, cause: { kind: 'unknown', cause, trail: doubt.trail, reads: worstOf(changed.values())?.reads } };
  };

  const certain = effects.filter(({ doubt }) => doubt.kind !== 'undecided');
  const [first] = certain;
  const replacing = certain.filter(({ effect }) => isReplacing(effect));
  const surelyReplacing = replacing.find((each) => !isOnlyLikely(each));
  const settings = doubtFromProvider(run, instance);
  const mayStay = !replaced && !settings;
  const staysInPlace = mayStay && effects.every(({ effect }) => effect === 'update');
  const likelyStays = mayStay && effects.every(({ effect }) => effect === 'update' || effect === 'likely-update');
  const isEditedAnew = updated && isNeverUpdated(run.given.runtime.schemas, declaredOf(instance));
  if (replaced === 'all' || (isEditedAnew && updated === 'all'))
    return { action: 'replace', cause: chosen('replace', false) };
  if (surelyReplacing) return because('replace', surelyReplacing);
  if (replacing[0]) return because('replace', replacing[0], 'replace');
  if (first && staysInPlace) return because('update', first);
  if (first) return because('change', first, likelyStays ? 'update' : undefined);
  if (replaced || isEditedAnew) return { action: 'change', cause: chosen('replace', true) };
  if (updated) return { action: staysInPlace ? 'update' : 'change', cause: chosen('update', updated === 'some') };
  const cause =
    (settings && qualified(settings, 'provider-settings')) ??
    worstOf(changed.values()) ??
    doubtAboutExisting(run, instance);
  return { action: cause ? 'maybe' : 'none', cause };
}

function valueAfter(run: Run, instance: Instance, { action, cause }: Outcome, comparison: Comparison): Value {
  const { configured, compared, ignored } = comparison;
  if (!cause) return settledObject(run, instance, asStored(compared));
  if (action === 'replace') return pendingObject(run, instance, configured, cause);
  if (action === 'update') return updatedObject(run, instance, compared, cause);
  // A replacement takes the ignored arguments too.
  const fields = mapFields(compared, (value, name) =>
    ignored.has(name) ? either(value, configured.get(name) ?? value) : value,
  );
  const open = action === 'change' ? undecided({ kind: 'update-or-replace', id: nodeIdOf(instance) }, cause) : cause;
  return settledObject(run, instance, fields, open);
}

function plan(run: Run, instance: Instance): Change {
  if (run.scenario.start === 'first-apply') {
    const cause = creationOf(run, instance);
    const value = pendingObject(run, instance, argumentsOf(instance), cause);
    return { action: cause.kind === 'unknown' ? 'create' : 'maybe', cause, through: NONE, ignored: NONE, value };
  }
  const comparison = compare(run, instance);
  const verdict = decide(run, instance, comparison);
  const value = valueAfter(run, instance, verdict, comparison);
  return { ...verdict, through: comparison.through, ignored: comparison.ignored, value };
}

/** What the plan does to one instance of a managed resource. */
export function changeOf(run: Run, instance: Instance): Change {
  return memoised(run.memo, run.changes, instance, CYCLIC, () => plan(run, instance));
}
