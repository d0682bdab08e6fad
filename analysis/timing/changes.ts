import { stepKey, withoutInstanceKeys, type Reference } from '../../parser/index.js';
import { argumentValues } from './arguments.js';
import { either } from './collections.js';
import { evaluate } from './expressions.js';
import { withoutIgnored } from './ignore-changes.js';
import { memoised } from './memo.js';
import { instanceEnvironment } from './module-instances.js';
import { asStored, pendingObject, settledObject } from './planned-object.js';
import { effectOfChange } from './provider-facts.js';
import { ON_A_CYCLE, repetitionOf } from './repetition.js';
import { addressOf, type Instance, type Run } from './run.js';
import { doubtOf, OPAQUE, stringOf, through, undecided, worstOf, type Doubt, type Value } from './value.js';

/** `change` is an update or a replacement, as the provider decides; `maybe` may be no change at all. */
export type Action = 'create' | 'replace' | 'update' | 'change' | 'maybe' | 'none';

export interface Change {
  readonly action: Action;
  /** Why, with the trail from this resource to the cause. */
  readonly cause: Doubt | undefined;
  /** The arguments through which the change arrives. */
  readonly through: ReadonlyMap<string, Doubt>;
  /** The arguments whose change `ignore_changes` holds back. */
  readonly ignored: ReadonlyMap<string, Doubt>;
  readonly value: Value;
}

const NONE = new Map<string, Doubt>();
const CYCLIC: Change = { action: 'maybe', cause: ON_A_CYCLE, through: NONE, ignored: NONE, value: ON_A_CYCLE };

export const nodeIdOf = ({ module, declaration }: Instance): string => module.scope.prefix + declaration.address;

/** What a first apply does, which needs none of the arguments. */
export function creationOf(run: Run, instance: Instance): Doubt {
  const id = nodeIdOf(instance);
  const isImported = run.root.scope.module?.imports.some(({ to }) => to === id);
  return isImported
    ? undecided(`\`${id}\` is imported, and only the provider knows whether it then changes`)
    : { kind: 'unknown', why: `\`${id}\` is being created` };
}

function forcedReplacement({ scenario }: Run, instance: Instance): 'all' | 'some' | undefined {
  const id = nodeIdOf(instance);
  const named = scenario.replace.filter((address) => withoutInstanceKeys(address) === id);
  if (
    named.some(
      (address) => address === id || address === addressOf(instance) || addressOf(instance).startsWith(`${address}[`),
    )
  )
    return 'all';
  return named.length && instance.isSample ? 'some' : undefined;
}

/** What one entry of `replace_triggered_by` sees. */
function triggerOf(run: Run, instance: Instance, { syntax, target, addressSteps, file }: Reference): Doubt | undefined {
  const environment = { ...instanceEnvironment(run, instance), file };
  const rest = syntax.steps.slice(addressSteps);
  const declaration = instance.module.scope.module?.declarations.get(target);
  if (
    declaration?.kind !== 'resource' ||
    rest.some((step, i) => step.kind === 'attribute' || (i > 0 && stepKey(step) !== undefined))
  ) {
    return doubtOf(evaluate(syntax, environment));
  }
  const key = rest[0]?.kind === 'index' ? stringOf(evaluate(rest[0].key, environment)) : undefined;
  const watched = repetitionOf(run, instance.module, declaration).instances.filter(
    (each) => key === undefined || each.key === undefined || String(each.key) === key,
  );
  const cause = worstOf(watched.map((each) => changeOf(run, each).cause ?? OPAQUE));
  return (
    cause &&
    through(cause, {
      node: instance.module.scope.prefix + target,
      span: { file, start: syntax.start, end: syntax.end },
    })
  );
}

function doubtsOf(fields: ReadonlyMap<string, Value>): Map<string, Doubt> {
  const doubts = new Map<string, Doubt>();
  for (const [name, value] of fields) {
    const doubt = doubtOf(value);
    if (doubt)
      doubts.set(
        name,
        doubt.isCoarse ? undecided('the time of the plan decides whether a date changes', doubt) : doubt,
      );
  }
  return doubts;
}

function plan(run: Run, instance: Instance): Change {
  const { declaration } = instance;
  const id = nodeIdOf(instance);
  const configured = argumentValues(declaration.block, instanceEnvironment(run, instance));
  if (run.scenario.start === 'first-apply') {
    const cause = creationOf(run, instance);
    return {
      action: cause.kind === 'unknown' ? 'create' : 'maybe',
      cause,
      through: NONE,
      ignored: NONE,
      value: pendingObject(declaration, configured, cause),
    };
  }

  const compared = withoutIgnored(declaration.block, configured);
  const changed = doubtsOf(compared);
  const ignored = new Map([...doubtsOf(configured)].filter(([name]) => !changed.has(name)));
  const trigger = worstOf(
    declaration.references.flatMap(
      (reference) => (reference.role === 'trigger' && triggerOf(run, instance, reference)) || [],
    ),
  );
  if (trigger) changed.set('replace_triggered_by', trigger);
  const certain = [...changed].filter(([, { kind }]) => kind !== 'undecided');
  const effects = certain.map(([name]) =>
    name === 'replace_triggered_by' ? 'replace' : effectOfChange(declaration.type, name),
  );
  const forced = forcedReplacement(run, instance);
  const because = (verb: string, [name, doubt]: readonly [string, Doubt]): Doubt => ({
    kind: 'unknown',
    trail: doubt.trail,
    reads: worstOf(changed.values())?.reads,
    why: `\`${id}\` ${verb} through \`${name}\`, since ${rootCause(doubt.why)}`,
  });
  const result = (action: Action, cause: Doubt | undefined, value: Value): Change => ({
    action,
    cause,
    through: changed,
    ignored,
    value,
  });

  const replacing = certain[effects.indexOf('replace')];
  if (forced === 'all' || replacing) {
    const cause: Doubt =
      replacing && forced !== 'all'
        ? because('is replaced', replacing)
        : { kind: 'unknown', why: `\`${id}\` is being replaced` };
    return result('replace', cause, pendingObject(declaration, configured, cause));
  }
  const [first] = certain;
  if (first && !forced && certain.length === changed.size && effects.every((effect) => effect === 'update')) {
    const cause = because('is updated', first);
    return result('update', cause, settledObject(new Map([...compared, ['output', cause]])));
  }
  const doubt = worstOf(changed.values());
  if (!doubt && !forced) return result('none', undefined, settledObject(asStored(compared)));
  const cause: Doubt | undefined = first
    ? because('changes', first)
    : forced
      ? { kind: 'unknown', why: `an instance of \`${id}\` is being replaced` }
      : doubt;
  const open =
    first || forced
      ? undecided(`only the provider knows whether \`${id}\` is updated in place or replaced`, cause)
      : cause;
  const fields = new Map(
    [...compared].map(([name, value]) => [
      name,
      ignored.has(name) ? either(value, configured.get(name) ?? value) : value,
    ]),
  );
  return result(first || forced ? 'change' : 'maybe', cause, settledObject(fields, open));
}

/** The last clause of an explanation, so that explanations do not grow with the chain. */
export function rootCause(why: string): string {
  return why.split(', since ').at(-1) ?? why;
}

/** What the plan does to one instance of a managed resource. */
export function changeOf(run: Run, instance: Instance): Change {
  return memoised(run.memo, run.changes, instance, CYCLIC, () => plan(run, instance));
}
