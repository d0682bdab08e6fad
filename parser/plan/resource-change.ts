// One change in a plan file's protobuf.
import { decode, ExtData } from '@msgpack/msgpack';
import { distinctOrNone } from '../source/index.js';
import { namesHolding, namesThatDiffer } from './attributes.js';
import type { Drift } from './drift.js';
import { forcingOf, type Path } from './forcing.js';
import { FORMATS } from './formats.js';
import { unknownPart } from './gaps.js';
import type { PlanGap, PlannedAction, PlannedChange, PlanProgram } from './model.js';
import { firstField, readMessage } from './protobuf.js';

const RESOURCE = {
  7: 'deposed',
  8: 'skipped', // The provider, which the source or the state gives too
  9: 'change',
  10: 'skipped', // The provider's private data
  11: 'forcedBy',
  12: 'reason',
  13: 'address',
  14: 'movedFrom',
} as const;

const CHANGE = {
  1: 'action',
  2: 'value',
  3: 'skipped', // Sensitive paths, before
  4: 'skipped', // and after
  5: 'import',
  6: 'skipped', // Configuration that was generated for an import
  7: 'skipped', // The identity, before
  8: 'skipped', // and after
} as const;

const WITHOUT_NEW_OBJECT: readonly PlannedAction[] = ['no-op', 'delete', 'forget', 'unknown'];

const isMark = (part: unknown): boolean => part instanceof ExtData;

const valueIn = (bytes: Uint8Array): unknown => decode(firstField(bytes) ?? []);

function readStep(bytes: Uint8Array): Path[number] {
  const step = readMessage(bytes, { 1: 'name', 2: 'key' });
  const [key = step.texts('name').at(-1)] = step.all('key').map(valueIn);
  return typeof key === 'string' || typeof key === 'number' ? key : undefined;
}

const readPath = (bytes: Uint8Array): Path => readMessage(bytes, { 1: 'step' }).all('step').map(readStep);

function changedNames(values: readonly Uint8Array[], paths: readonly Path[]): Partial<PlannedChange> {
  const objects = values.map(valueIn);
  const after = objects.pop();
  const [before] = objects;
  const unknown = namesHolding(after, isMark);
  return {
    ...forcingOf({ before, after, marks: after, isMark }, paths),
    differs: distinctOrNone(namesThatDiffer(before, after, unknown)),
    unknown: distinctOrNone(unknown),
  };
}

/** Drift is stored as a change. That of an object which is gone has only the value before. */
export function readDrift(bytes: Uint8Array): Drift {
  const resource = readMessage(bytes, RESOURCE);
  const change = readMessage(resource.all('change').at(-1), CHANGE);
  const values = change.all('value').map(valueIn);
  // So has that of one which is only moved.
  const [before, after = change.number('action') ? undefined : before] = values;
  return { address: resource.texts('address').at(-1) ?? '', deposed: resource.texts('deposed').at(-1), before, after };
}

/** Adds what it does not know to `gaps`. */
export function readResourceChange(bytes: Uint8Array, program: PlanProgram, gaps: PlanGap[]): PlannedChange {
  const resource = readMessage(bytes, RESOURCE);
  const change = readMessage(resource.all('change').at(-1), CHANGE);
  const address = resource.texts('address').at(-1) ?? '';
  const movedFrom = resource.texts('movedFrom').at(-1);
  const action = FORMATS[program].actions[change.number('action')] ?? 'unknown';
  const reason = FORMATS[program].reasons[resource.number('reason')];

  for (const field of [...resource.unknown, ...change.unknown]) gaps.push(unknownPart('field', field, address));
  if (action === 'unknown') gaps.push(unknownPart('action', change.number('action'), address));
  if (resource.number('reason') && !reason) gaps.push(unknownPart('reason', resource.number('reason'), address));

  const planned: PlannedChange = {
    address,
    deposed: resource.texts('deposed').at(-1),
    movedFrom: movedFrom === address ? undefined : movedFrom,
    action,
    reason,
    isImported: change.all('import').length > 0 || undefined,
  };
  if (WITHOUT_NEW_OBJECT.includes(action)) return planned;
  return { ...planned, ...changedNames(change.all('value'), resource.all('forcedBy').map(readPath)) };
}
