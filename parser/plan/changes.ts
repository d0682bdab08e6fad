// The protobuf inside a plan file.
import { decode } from '@msgpack/msgpack';
import { distinctOrNone, InputError } from '../source/index.js';
import { withDrift } from './drift.js';
import { FORMATS, useJson } from './formats.js';
import { unknownPart, versionGaps } from './gaps.js';
import type { PlanGap, PlanOutline, PlanProgram } from './model.js';
import { firstField, readMessage } from './protobuf.js';
import { readDrift, readResourceChange } from './resource-change.js';
import { NOT_RECORDED } from './variables.js';

const KNOWN_FORMAT = 3;

const MODES = ['normal', 'destroy', 'refresh-only'] as const;

/** Before and after a create or an update. The source gives the order of these. */
const KNOWN_EVENTS = [1, 2, 3, 4];

function readVariable(bytes: Uint8Array): [name: string, value: unknown] {
  const entry = readMessage(bytes, { 1: 'name', 2: 'value' });
  const value = decode(firstField(entry.all('value').at(-1)) ?? []);
  // A value of any type is stored as its type and itself.
  return [entry.texts('name').at(-1) ?? '', Array.isArray(value) ? value[1] : value];
}

function deferralGap(bytes: Uint8Array): PlanGap {
  const [change] = readMessage(bytes, { 2: 'change' }).all('change');
  return { kind: 'deferred', address: readMessage(change, { 13: 'address' }).texts('address').at(-1) };
}

function invocationGaps(bytes: Uint8Array): PlanGap[] {
  const triggers = readMessage(bytes, { 6: 'trigger' }).all('trigger');
  return triggers
    .map((trigger) => readMessage(trigger, { 1: 'address', 2: 'event' }))
    .filter((trigger) => !KNOWN_EVENTS.includes(trigger.number('event')))
    .map((trigger) => unknownPart('trigger event', trigger.number('event'), trigger.texts('address').at(-1)));
}

export interface Planned extends Pick<
  PlanOutline,
  'mode' | 'targets' | 'excludes' | 'hasUnstatedLimits' | 'workspace' | 'changes'
> {
  /** The variables that were set, by any means. These values must not be kept. */
  readonly given: ReadonlyMap<string, unknown>;
  readonly gaps: readonly PlanGap[];
}

export function readChanges(name: string, bytes: Uint8Array, program: PlanProgram): Planned {
  const plan = readMessage(bytes, FORMATS[program].fields);
  if (plan.number('format') !== KNOWN_FORMAT)
    throw new InputError(
      `${name} has plan format ${plan.number('format')}, and Unknot reads format ${KNOWN_FORMAT}. ${useJson(program)}`,
    );

  const isErrored = plan.number('errored') > 0;
  const deferrals = plan.all('deferred').map(deferralGap);
  const mode = MODES[plan.number('mode')];
  const gaps: PlanGap[] = [
    ...versionGaps(plan.texts('version').at(-1)),
    ...deferrals,
    ...plan.all('invocation').flatMap(invocationGaps),
    ...plan.unknown.map((field) => unknownPart('field', field)),
  ];
  if (isErrored) gaps.push({ kind: 'errored' });
  if (!mode) gaps.push(unknownPart('mode', plan.number('mode')));

  const changes = plan.all('change').map((change) => readResourceChange(change, program, gaps));
  if (changes.some(({ address }) => !address))
    throw new InputError(`${name} was made by a Terraform that is older than 1.1. ${useJson(program)}`);
  const backend = readMessage(plan.all('backend').at(-1), { 3: 'workspace' });
  const ephemeral = plan.texts('ephemeral').map((each) => [each, NOT_RECORDED] as const);
  return {
    mode: mode ?? 'normal',
    targets: plan.texts('target'),
    excludes: distinctOrNone(plan.texts('exclude')),
    hasUnstatedLimits: isErrored || deferrals.length > 0 || undefined,
    workspace: backend.texts('workspace').at(-1),
    changes: withDrift(changes, plan.all('drift').map(readDrift)),
    given: new Map([...plan.all('variable').map(readVariable), ...ephemeral]),
    gaps,
  };
}
