import { decode, ExtData } from '@msgpack/msgpack';
import { PbfReader } from 'pbf';
import { InputError } from '../source/index.js';
import { distinct, namesHolding, namesThatDiffer } from './attributes.js';
import type { PlannedAction, PlannedChange, PlanOutline } from './model.js';

// The protobuf inside a plan file. Fields that are not named here, variables and the backend among them, are skipped.
const PLAN = { format: 1, change: 3, target: 5, mode: 17 };
const RESOURCE = { deposed: 7, change: 9, forcedBy: 11, reason: 12, address: 13, movedFrom: 14 };
const CHANGE = { action: 1, value: 2 };
const KNOWN_FORMAT = 3;

const MODES = ['normal', 'destroy', 'refresh-only'] as const;

const ACTIONS: Readonly<Record<number, PlannedAction>> = {
  0: 'no-op',
  1: 'create',
  2: 'read',
  3: 'update',
  5: 'delete',
  6: 'delete-create',
  7: 'create-delete',
  8: 'forget',
  9: 'create-forget',
};

const REASONS: Readonly<Record<number, string>> = {
  1: 'replace_because_tainted',
  2: 'replace_by_request',
  3: 'replace_because_cannot_update',
  4: 'delete_because_no_resource_config',
  5: 'delete_because_wrong_repetition',
  6: 'delete_because_count_index',
  7: 'delete_because_each_key',
  8: 'delete_because_no_module',
  9: 'replace_by_triggers',
  10: 'read_because_config_unknown',
  11: 'read_because_dependency_pending',
  12: 'delete_because_no_move_target',
  13: 'read_because_check_nested',
};

export const USE_JSON = 'Run `terraform show -json tfplan > plan.json`, and open that.';

interface RawChange {
  address: string;
  deposed?: string;
  movedFrom?: string;
  action: number;
  reason: number;
  readonly forcedBy: string[];
  readonly values: Uint8Array[];
}

/** Field 1 of a message, which is a value's MessagePack, a path's first step and a step's attribute name. */
function firstField(message: Uint8Array | undefined): Uint8Array | undefined {
  const found = new PbfReader(message ?? new Uint8Array()).readFields<Uint8Array[]>((field, all, reader) => {
    if (field === 1) all.push(reader.readBytes());
  }, []);
  return found[0];
}

function readChangeField(field: number, raw: RawChange, reader: PbfReader): void {
  if (field === CHANGE.action) raw.action = reader.readVarint();
  else if (field === CHANGE.value) raw.values.push(reader.readBytes());
}

const utf8 = new TextDecoder();

function readResourceField(field: number, raw: RawChange, reader: PbfReader): void {
  if (field === RESOURCE.address) raw.address = reader.readString();
  else if (field === RESOURCE.movedFrom) raw.movedFrom = reader.readString();
  else if (field === RESOURCE.deposed) raw.deposed = reader.readString();
  else if (field === RESOURCE.reason) raw.reason = reader.readVarint();
  else if (field === RESOURCE.change) reader.readMessage(readChangeField, raw);
  else if (field === RESOURCE.forcedBy) raw.forcedBy.push(utf8.decode(firstField(firstField(reader.readBytes()))));
}

function withoutValues(name: string, raw: RawChange): PlannedChange {
  const { address, deposed, values } = raw;
  const action = ACTIONS[raw.action];
  if (!action) throw new InputError(`${name} plans an action that Unknot does not know. ${USE_JSON}`);
  const movedFrom = raw.movedFrom === address ? undefined : raw.movedFrom;
  const change = { address, deposed, movedFrom, action, reason: REASONS[raw.reason] };
  if (action === 'no-op' || action === 'delete' || action === 'forget') return change;
  const objects = values.map((value) => decode(firstField(value) ?? []));
  const after = objects.pop();
  const unknown = namesHolding(after, (part) => part instanceof ExtData);
  const differs = namesThatDiffer(objects[0], after, unknown);
  return {
    ...change,
    forcedBy: distinct(raw.forcedBy.filter(Boolean)),
    differs: distinct(differs),
    unknown: distinct(unknown),
  };
}

export function readChanges(name: string, bytes: Uint8Array): Pick<PlanOutline, 'mode' | 'targets' | 'changes'> {
  const plan = { format: 0, mode: 0, targets: [] as string[], changes: [] as Uint8Array[] };
  new PbfReader(bytes).readFields((field, _, reader) => {
    if (field === PLAN.format) plan.format = reader.readVarint();
    else if (field === PLAN.mode) plan.mode = reader.readVarint();
    else if (field === PLAN.target) plan.targets.push(reader.readString());
    else if (field === PLAN.change) plan.changes.push(reader.readBytes());
  }, undefined);
  if (plan.format !== KNOWN_FORMAT)
    throw new InputError(
      `${name} has plan format ${plan.format}, and Unknot reads format ${KNOWN_FORMAT}. ${USE_JSON}`,
    );

  const changes = plan.changes.map((message) => {
    const raw: RawChange = { address: '', action: 0, reason: 0, forcedBy: [], values: [] };
    return withoutValues(name, new PbfReader(message).readFields(readResourceField, raw));
  });
  if (changes.some(({ address }) => !address))
    throw new InputError(`${name} was made by a Terraform that is older than 1.1. ${USE_JSON}`);
  return { mode: MODES[plan.mode] ?? 'normal', targets: plan.targets, changes };
}
