import { argumentValues } from './arguments.js';
import { nodeIdOf, rootCause } from './changes.js';
import { memoised } from './memo.js';
import { instanceEnvironment } from './module-instances.js';
import { pendingObject, settledObject } from './planned-object.js';
import { ON_A_CYCLE } from './repetition.js';
import type { Instance, Run } from './run.js';
import { doubtOf, undecided, worstOf, type Doubt, type Value } from './value.js';
import { pendingDependency } from './wait-set.js';

export type ReadPhase = 'plan' | 'apply' | 'unknown';
/** Terraform's own words for why a read waits. */
export type ReadReason = 'config_unknown' | 'dependency_pending' | 'check_nested';

export interface Read {
  readonly phase: ReadPhase;
  readonly reason: ReadReason | undefined;
  readonly cause: Doubt | undefined;
  /** The argument that is not known, for `config_unknown`. */
  readonly argument: string | undefined;
  readonly value: Value;
}

const CYCLIC: Read = { phase: 'unknown', reason: undefined, cause: ON_A_CYCLE, argument: undefined, value: ON_A_CYCLE };

function decide(run: Run, instance: Instance): Read {
  const { declaration, module } = instance;
  const id = nodeIdOf(instance);
  const fields = argumentValues(declaration.block, instanceEnvironment(run, instance));
  const doubt = worstOf(fields.values());
  const deferred = (reason: ReadReason, cause: Doubt | undefined): Read => {
    const why = `\`${id}\` is read during apply${cause ? `, since ${rootCause(cause.why)}` : ''}`;
    const result: Doubt = {
      kind: 'unknown',
      why,
      trail: cause?.trail,
      reads: new Set([id, ...[...(doubt?.reads ?? [])].slice(0, 32)]),
    };
    const argument =
      reason === 'config_unknown'
        ? [...fields].find(([, value]) => doubtOf(value)?.kind === 'unknown')?.[0]
        : undefined;
    return { phase: 'apply', reason, cause, argument, value: pendingObject(declaration, fields, result) };
  };
  if (doubt?.kind === 'unknown') return deferred('config_unknown', doubt);

  const node = run.configuration.graph.byId.get(id);
  const pending = node && pendingDependency(run, node, { scope: module.scope, declaration }, module);
  if (pending?.kind === 'unknown' && declaration.kind === 'data') return deferred('dependency_pending', pending);
  if (declaration.check !== undefined) return deferred('check_nested', undefined);
  const open = doubt?.kind === 'undecided' ? doubt : pending;
  if (!open)
    return {
      phase: 'plan',
      reason: undefined,
      cause: undefined,
      argument: undefined,
      value: settledObject(fields, doubt),
    };
  return {
    phase: 'unknown',
    reason: undefined,
    cause: open,
    argument: undefined,
    value: settledObject(fields, undecided(open.why, open)),
  };
}

/** When one instance of a data source is read, or of an ephemeral resource is opened. */
export function readOf(run: Run, instance: Instance): Read {
  return memoised(run.memo, run.reads, instance, CYCLIC, () => decide(run, instance));
}
