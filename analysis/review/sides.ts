// Sets up the evaluation of both revisions.
import { remembered, type Scope } from '../../parser/index.js';
import { OPAQUE } from '../evaluate/index.js';
import { memoised, type Cell } from '../predict/index.js';
import { createForms, symbol, type Fields, type Forms } from './forms/index.js';
import { managedInstancesOf } from './instances.js';
import { land, relabellingsOf, type Relabelling } from './landing.js';
import type { Instance, Outcome, Revision, Side } from './model.js';
import { storedObject } from './objects.js';
import { argumentsOf, plan, stateOf, type State } from './planning.js';
import { readOf } from './reads.js';
import { resolveReference } from './references.js';

function createSide(revision: Revision, other: Revision, forms: Forms, find: (instance: Instance) => Outcome): Side {
  const { configuration, given } = revision.run;
  const outcomes = new Map<Instance, Cell<Outcome>>();
  const onCycle: Outcome = { fields: () => new Map(), object: symbol(forms, '', 'cycle'), verdict: undefined };
  const hidden = new Map<Scope, boolean>();
  const isHidden = (scope: Scope): boolean =>
    remembered(hidden, scope, () => {
      const twin = other.run.configuration.scopes.get(scope.path);
      return !!scope.caller && (!scope.module || (!!twin && !twin.module) || isHidden(scope.caller.scope));
    });
  const folder = configuration.root.module?.folder ?? '.';
  return {
    ...revision,
    configuration,
    forms,
    surroundings: { meter: forms.memo, resolve: () => OPAQUE, runtime: given.runtime, folder },
    isHidden,
    resolve: resolveReference,
    outcomeOf: (instance) => memoised(forms.memo, outcomes, instance, onCycle, () => find(instance)),
    modules: new Map(),
    modulesByScope: new Map(),
    providers: new Map(),
    pending: new Map(),
  };
}

const isRead = ({ declaration: { kind } }: Instance): boolean => kind !== 'resource' && kind !== 'module';

function asApplied(instance: Instance, evaluated: Map<Instance, Cell<Fields>>): Outcome {
  if (isRead(instance)) return readOf(instance, false);
  const { memo } = instance.module.side.forms;
  const fields = (): Fields => memoised(memo, evaluated, instance, new Map(), () => argumentsOf(instance));
  return { fields, object: storedObject(instance, fields), verdict: undefined };
}

export interface Sides {
  readonly state: State;
  readonly current: Side;
}

export function oldSideOf(old: Revision, current: Revision): Side {
  const forms = createForms(5_000_000 + 2000 * current.run.configuration.graph.nodes.length);
  const evaluated = new Map<Instance, Cell<Fields>>();
  return createSide(old, current, forms, (instance) => asApplied(instance, evaluated));
}

/** `more` are taken as `moved` blocks of the new revision. One old side serves any number of new ones. */
export function sidesOf(old: Side, revision: Revision, more: readonly Relabelling[]): Sides {
  const { configuration } = revision.run;
  const moves = [...relabellingsOf(configuration), ...more];
  const state = stateOf(old, land(managedInstancesOf(old), configuration, moves), moves);
  const find = (instance: Instance): Outcome => (isRead(instance) ? readOf(instance, true) : plan(state, instance));
  return { state, current: createSide(revision, old, old.forms, find) };
}
