import { doubtOf, MOST_READS, originOf, undecided, worstOf, type Doubt } from '../evaluate/index.js';
import { argumentsOf } from './arguments.js';
import { declaredOf, nodeIdOf } from './instances.js';
import { memoised } from './memo.js';
import type { Instance, Read, ReadReason, Run } from './model.js';
import { pendingObject, settledObject } from './planned-object.js';
import { doubtFromProvider } from './provider-settings.js';
import { ON_A_CYCLE } from './repetition.js';
import { pendingDependency } from './wait-set.js';

const CYCLIC: Read = { phase: 'unknown', cause: ON_A_CYCLE, value: ON_A_CYCLE };

/** With a new argument, or new settings of its provider, a read during plan may find something else, or the same. */
function doubtAboutResult(run: Run, instance: Instance, ofArguments: Doubt | undefined): Doubt | undefined {
  const doubt = ofArguments ?? doubtFromProvider(run, instance);
  return doubt && { kind: 'fresh', cause: doubt.cause, trail: doubt.trail, isCoarse: true };
}

function decide(run: Run, instance: Instance): Read {
  const { declaration, module } = instance;
  const id = nodeIdOf(instance);
  const fields = argumentsOf(instance);
  const doubt = worstOf(fields.values());
  const deferred = (reason: ReadReason, cause: Doubt | undefined): Read => {
    const result: Doubt = {
      kind: 'unknown',
      cause: { kind: 'deferred', id, origin: cause && originOf(cause.cause) },
      trail: cause?.trail,
      reads: new Set([id, ...(doubt?.reads ?? [])].slice(0, MOST_READS)),
    };
    return { phase: 'apply', reason, cause, value: pendingObject(run, instance, fields, result) };
  };

  if (doubt?.kind === 'unknown') {
    const [argument] = [...fields].find(([, value]) => doubtOf(value)?.kind === 'unknown') ?? [];
    return { ...deferred('config_unknown', doubt), argument };
  }
  const node = run.configuration.graph.byId.get(id);
  const pending = node && pendingDependency(run, node, declaredOf(instance), module);
  if (pending?.kind === 'unknown' && declaration.kind === 'data') return deferred('dependency_pending', pending);
  if (declaration.check !== undefined) return deferred('check_nested', undefined);
  const open = doubt?.kind === 'undecided' ? doubt : pending;
  if (!open)
    return { phase: 'plan', value: settledObject(run, instance, fields, doubtAboutResult(run, instance, doubt)) };
  return { phase: 'unknown', cause: open, value: settledObject(run, instance, fields, undecided(open.cause, open)) };
}

/** When one instance of a data source is read, or of an ephemeral resource is opened. */
export function readOf(run: Run, instance: Instance): Read {
  return memoised(run.memo, run.reads, instance, CYCLIC, () => decide(run, instance));
}
