// What `replace_triggered_by` sees.
import { spanOf, type Reference } from '../../parser/index.js';
import { stepsAfter } from '../editing/index.js';
import { causeThrough, type Verdict } from './change.js';
import { formOf, likenessOf, literal, memberOf, textIn, type Form, type Likeness } from './forms/index.js';
import { placeIn, repetitionOf } from './instances.js';
import type { Instance, Outcome } from './model.js';
import { causeFrom } from './objects.js';

type OldOutcome = (instance: Instance) => Outcome | undefined;

/** Terraform looks only at what is updated or replaced. An object that is created triggers nothing. */
function verdictsOn(instance: Instance, reference: Reference, oldOf: OldOutcome): Verdict[] {
  const { module } = instance;
  const { forms, outcomeOf } = module.side;
  const declaration = module.scope.module?.declarations.get(reference.target);
  if (declaration?.kind !== 'resource') return [];
  const place = { ...placeIn(module, instance), file: reference.file };
  const keys = stepsAfter(reference).map((step) =>
    step.kind === 'index' ? formOf(step.key, place) : literal(forms, step.kind === 'attribute' ? step.name : null),
  );
  const { form, instances } = repetitionOf(module, declaration);
  const key = form === 'single' ? undefined : textIn(keys.shift());
  const isWatched = ({ steps }: Instance): boolean =>
    key === undefined || typeof steps.at(-1)?.key === 'symbol' || String(steps.at(-1)?.key) === key;
  const watchedIn = ({ object }: Outcome): Form => keys.reduce((part, each) => memberOf(forms, part, each), object);

  return instances.filter(isWatched).flatMap((watched): Verdict[] => {
    const [outcome, old] = [outcomeOf(watched), oldOf(watched)];
    const { verdict } = outcome;
    if (!verdict || !old) return [];
    const likeness: Likeness = keys.length ? likenessOf(watchedIn(old), watchedIn(outcome)) : 'differs';
    if (likeness === 'same') return [];
    const isSure = likeness === 'differs' && (verdict.action !== 'may-change' || verdict.reason === 'unknown-effect');
    const hop = { node: module.scope.prefix + reference.target, span: spanOf(reference.file, reference) };
    const cause = causeThrough(causeFrom(watched, verdict), hop);
    const action = isSure ? 'replace' : 'may-change';
    return [{ action, reason: 'trigger', arguments: ['replace_triggered_by'], cause, mayDestroy: true }];
  });
}

export function triggeredVerdicts(instance: Instance, oldOf: OldOutcome): Verdict[] {
  const triggers = instance.declaration.references.filter(({ role }) => role === 'trigger');
  return triggers.flatMap((reference) => verdictsOn(instance, reference, oldOf));
}
