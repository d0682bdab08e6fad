// One change in a plan file's protobuf.
import { decode, ExtData } from '@msgpack/msgpack';
import { distinct, namesHolding, namesThatDiffer } from './attributes.js';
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

const firstNameIn = (path: Uint8Array): string[] => readMessage(firstField(path), { 1: 'name' }).texts('name');

function changedNames(values: readonly Uint8Array[]): Pick<PlannedChange, 'differs' | 'unknown'> {
  const objects = values.map((value) => decode(firstField(value) ?? []));
  const after = objects.pop();
  const unknown = namesHolding(after, (part) => part instanceof ExtData);
  return { differs: distinct(namesThatDiffer(objects[0], after, unknown)), unknown: distinct(unknown) };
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
  const forcedBy = distinct(resource.all('forcedBy').flatMap(firstNameIn));
  return { ...planned, forcedBy, ...changedNames(change.all('value')) };
}
