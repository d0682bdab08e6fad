import { decode, ExtData } from '@msgpack/msgpack';
import { PbfReader } from 'pbf';
import { InputError } from '../source/index.js';
import { distinct, namesHolding, namesThatDiffer } from './attributes.js';
import type { PlannedAction, PlannedChange, PlanOutline, PlanProgram } from './model.js';
import { NOT_RECORDED } from './variables.js';

// The protobuf inside a plan file. Fields that are not named here, the backend's settings among them, are skipped.
const PLAN = { format: 1, variable: 2, change: 3, target: 5, backend: 13, mode: 17, errored: 20 };
const OWN_FIELDS = { terraform: { exclude: undefined, ephemeral: 28 }, tofu: { exclude: 6, ephemeral: 22 } };
const BACKEND = { workspace: 3 };
const MAP_ENTRY = { key: 1, value: 2 };
const RESOURCE = { deposed: 7, change: 9, forcedBy: 11, reason: 12, address: 13, movedFrom: 14 };
const CHANGE = { action: 1, value: 2 };
const KNOWN_FORMAT = 3;

const MODES = ['normal', 'destroy', 'refresh-only'] as const;

const SHARED_ACTIONS: Readonly<Record<number, PlannedAction>> = {
  0: 'no-op',
  1: 'create',
  2: 'read',
  3: 'update',
  5: 'delete',
  6: 'delete-create',
  7: 'create-delete',
  8: 'forget',
};

const ACTIONS: Readonly<Record<PlanProgram, typeof SHARED_ACTIONS>> = {
  terraform: { ...SHARED_ACTIONS, 9: 'create-forget' },
  // Its 9 opens an ephemeral resource, which changes nothing.
  tofu: { ...SHARED_ACTIONS, 9: 'no-op', 10: 'create-forget' },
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

export const useJson = (program: PlanProgram): string =>
  `Run \`${program} show -json tfplan > plan.json\`, and open that.`;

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

function withoutValues(name: string, program: PlanProgram, raw: RawChange): PlannedChange {
  const { address, deposed, values } = raw;
  const action = ACTIONS[program][raw.action];
  if (!action) throw new InputError(`${name} plans an action that Unknot does not know. ${useJson(program)}`);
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

function readVariable(entry: Uint8Array): [name: string, value: unknown] {
  let [name, value]: [string, unknown] = ['', undefined];
  new PbfReader(entry).readFields((field, _, reader) => {
    if (field === MAP_ENTRY.key) name = reader.readString();
    else if (field === MAP_ENTRY.value) value = decode(firstField(reader.readBytes()) ?? []);
  }, undefined);
  // A value of any type is stored as its type and itself.
  return [name, Array.isArray(value) ? value[1] : value];
}

function readBackendField(field: number, plan: { workspace?: string }, reader: PbfReader): void {
  if (field === BACKEND.workspace) plan.workspace = reader.readString();
}

export interface Planned extends Pick<
  PlanOutline,
  'mode' | 'targets' | 'excludes' | 'hasUnstatedLimits' | 'workspace' | 'changes'
> {
  /** The variables that were set, by any means. These values must not be kept. */
  readonly given: ReadonlyMap<string, unknown>;
}

export function readChanges(name: string, bytes: Uint8Array, program: PlanProgram): Planned {
  const plan = { format: 0, mode: 0, isErrored: false };
  const backend: { workspace?: string } = {};
  const targets: string[] = [];
  const excludes: string[] = [];
  const messages: Uint8Array[] = [];
  const variables: Uint8Array[] = [];
  const ephemeral: string[] = [];
  new PbfReader(bytes).readFields((field, _, reader) => {
    if (field === PLAN.format) plan.format = reader.readVarint();
    else if (field === PLAN.mode) plan.mode = reader.readVarint();
    else if (field === PLAN.errored) plan.isErrored = reader.readBoolean();
    else if (field === PLAN.backend) reader.readMessage(readBackendField, backend);
    else if (field === PLAN.target) targets.push(reader.readString());
    else if (field === PLAN.change) messages.push(reader.readBytes());
    else if (field === PLAN.variable) variables.push(reader.readBytes());
    else if (field === OWN_FIELDS[program].exclude) excludes.push(reader.readString());
    else if (field === OWN_FIELDS[program].ephemeral) ephemeral.push(reader.readString());
  }, undefined);
  if (plan.format !== KNOWN_FORMAT)
    throw new InputError(
      `${name} has plan format ${plan.format}, and Unknot reads format ${KNOWN_FORMAT}. ${useJson(program)}`,
    );

  const changes = messages.map((message) => {
    const raw: RawChange = { address: '', action: 0, reason: 0, forcedBy: [], values: [] };
    return withoutValues(name, program, new PbfReader(message).readFields(readResourceField, raw));
  });
  if (changes.some(({ address }) => !address))
    throw new InputError(`${name} was made by a Terraform that is older than 1.1. ${useJson(program)}`);
  return {
    mode: MODES[plan.mode] ?? 'normal',
    targets,
    excludes: distinct(excludes),
    hasUnstatedLimits: plan.isErrored || undefined,
    workspace: backend.workspace,
    changes,
    given: new Map([...variables.map(readVariable), ...ephemeral.map((each) => [each, NOT_RECORDED] as const)]),
  };
}
