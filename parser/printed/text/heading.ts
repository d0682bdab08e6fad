// The comments above a resource in a plan, and its first line.
import type { PlannedAction, PlannedChange } from '../../plan/index.js';
import { DEPOSED, INSTANCE, isAddress } from '../addresses.js';
import type { PlanLine } from './plan-line.js';

export type Heading = Pick<PlannedChange, 'address' | 'deposed' | 'movedFrom' | 'action' | 'reason' | 'isImported'> & {
  /** It tells what happened outside Terraform, and is no change. */
  readonly drift?: 'changed' | 'gone' | undefined;
};

const HEADING = new RegExp(
  String.raw`^# +(${INSTANCE})${DEPOSED} ((?:will|must|is|has|delete|update) .{1,2000})$`,
  'u',
);
const MOVED_TO = new RegExp(`^has moved to (${INSTANCE})$`, 'u');
const MOVED_FROM = new RegExp(String.raw`^# \(moved from (${INSTANCE})\)$`, 'u');

const VERDICTS: readonly (readonly [RegExp, Omit<Heading, 'address'>])[] = [
  [/^will be created$/, { action: 'create' }],
  [/^will be read during apply$/, { action: 'read' }],
  [/^will be updated in-place$/, { action: 'update' }],
  [/^will be destroyed$/, { action: 'delete' }],
  [/^must be replaced$/, { action: 'delete-create', reason: 'replace_because_cannot_update' }],
  [/^is tainted, so (?:it )?must be replaced$/, { action: 'delete-create', reason: 'replace_because_tainted' }],
  [/^will be replaced, as requested$/, { action: 'delete-create', reason: 'replace_by_request' }],
  [/^will be replaced due to changes in replace_trig/, { action: 'delete-create', reason: 'replace_by_triggers' }],
  [/^(?:will|must) be replaced(?:,| -) /, { action: 'delete-create' }],
  [/^will (?:no longer be managed by|be removed from (?:the )?\w+ state)/, { action: 'forget' }],
  [/^will be imported$/, { action: 'no-op', isImported: true }],
  [/^has (?:been )?changed$|^update \(unknown reason/, { action: 'no-op', drift: 'changed' }],
  [/^has been deleted$|^delete \(unknown reason/, { action: 'no-op', drift: 'gone' }],
];

const REASONS: readonly (readonly [RegExp, string])[] = [
  [/^config refers to values not yet known/, 'read_because_config_unknown'],
  [/^depends on a resource or a module with changes pending/, 'read_because_dependency_pending'],
  [/^config will be reloaded to verify a check block/, 'read_because_check_nested'],
  [/^because index \[/, 'delete_because_count_index'],
  [/^because key \[/, 'delete_because_each_key'],
  [/^because resource (?:uses|does not use) /, 'delete_because_wrong_repetition'],
  [/^because enabled is false/, 'delete_because_enabled_false'],
  [/, which is not in configuration\)$/, 'delete_because_no_move_target'],
  [/^because module\..* is not in configuration\)$/, 'delete_because_no_module'],
  [/ is not in configuration\)$|^destroy = false is set/, 'delete_because_no_resource_config'],
];

const ACTIONS_BY_SIGN = new Map<string, PlannedAction>([
  ['+/-', 'create-delete'],
  ['+/.', 'create-forget'],
  ['./+', 'forget-create'],
]);

const PLAIN_ACTIONS = new Map<string, PlannedAction>([
  ['+', 'create'],
  ['~', 'update'],
  ['-', 'delete'],
  ['-/+', 'delete-create'],
  ['<=', 'read'],
  ['.', 'forget'],
]);

export const actionOfSign = (sign: string): PlannedAction | undefined =>
  ACTIONS_BY_SIGN.get(sign) ?? PLAIN_ACTIONS.get(sign);

/** A CI system puts stars for a secret, which no name can hold. In a key they may stay. */
function withMasksNamed(text: string): string {
  if (!text.includes('***')) return text;
  const named = (part: string): string => (part.startsWith('"') ? part : part === '[***]' ? '["***"]' : 'MASKED');
  return text.replace(/"(?:[^"\\]|\\.){0,1000}"|\[\*{3}\]|\*{3,20}/g, named);
}

/** All that a resource's first line tells, which is neither its module nor its key. */
export function headingFrom({ sign, text }: PlanLine): Heading | undefined {
  const [, mode, type, name] = /^(resource|data) "([^"]+)" "([^"]+)"/.exec(text) ?? [];
  const address = `${mode === 'data' ? 'data.' : ''}${type}.${name}`;
  const action = actionOfSign(sign);
  if (!mode || !action || !isAddress(address)) return undefined;
  return { address, action };
}

/** `text` has no indentation. */
export function readHeading(text: string): Heading | undefined {
  const [, address, deposed, verdict = ''] = HEADING.exec(text.startsWith('# ') ? withMasksNamed(text) : text) ?? [];
  if (!address) return undefined;
  const movedTo = MOVED_TO.exec(verdict)?.[1];
  if (movedTo) return { address: movedTo, deposed, movedFrom: address, action: 'no-op' };
  const known = VERDICTS.find(([pattern]) => pattern.test(verdict));
  return known && { address, deposed, ...known[1] };
}

/** Adds what a comment between the heading and the resource says. */
export function withNote(heading: Heading, note: string): Heading {
  const movedFrom = MOVED_FROM.exec(note)?.[1];
  if (movedFrom) return { ...heading, movedFrom };
  if (/^# \((?:imported from |will be imported first|config will be generated)/.test(note))
    return { ...heading, isImported: true };
  const reason = REASONS.find(([pattern]) => pattern.test(note.slice('# ('.length)))?.[1];
  return reason ? { ...heading, reason } : heading;
}

/** Only the sign tells in which order a replacement is made. */
export function withSign(heading: Heading, sign: string): Heading {
  return { ...heading, action: ACTIONS_BY_SIGN.get(sign) ?? heading.action };
}

export const opensResource = (text: string): boolean =>
  /^(?:resource|data|ephemeral) "[^"]{1,300}" "[^"]{1,300}" {1,2}\{(?:\}| #.{0,80})?$/.test(text);
