import { slug } from '../edit-builder.js';
import { shellWord } from '../wording.js';
import { hasFlag } from '../syntax.js';
import type { Handover } from './relocation.js';
import { secondGoesFirst, type RootMove } from './root-move.js';
import { isManaged } from './selection.js';
import {
  CHECK_WORKSPACE,
  COPY_VARIABLES,
  COUNT_WORKSPACES,
  MOVE_OBJECTS,
  OPEN_STATES,
  READ_VARIABLE_FILES,
  SELECT_WORKSPACE,
  START,
} from './script-parts.js';
import { CHECK_MARK, CHECK_PLANS, CHECK_TYPE, HAND_OVER } from './script-values.js';

export const SCRIPT_NAME = 'move-state.sh';

export const isScriptPath = (path: string): boolean => /(^|\/)move-state(-[^/]+)?\.sh$/.test(path);

function array(name: string, words: readonly string[]): string {
  const quoted = words.map(shellWord);
  return quoted.length > 1
    ? `${name}=(\n${quoted.map((word) => `  ${word}\n`).join('')})`
    : `${name}=(${quoted.join('')})`;
}

/** Tells the files of this move from those of earlier ones into the same root. */
function suffixOf({ existing, written, relocation }: RootMove): string {
  const [address = ''] = [...[...written].filter(isManaged).map((unit) => unit.address), ...relocation.moved.keys()];
  return existing ? `-${slug(address).replaceAll('_', '-')}` : '';
}

export const scriptNameOf = (move: RootMove): string => SCRIPT_NAME.replace('.sh', `${suffixOf(move)}.sh`);

/** In the second root. It has the values of the variables that went there. */
export const sharedValuesFile = (move: RootMove): string => `shared${suffixOf(move)}.auto.tfvars.json`;

/** The giver, the taker and the taker's file. A root may take from several, so the file is named after the giver. */
function endsOf({ folder, back }: RootMove, direction: Handover['direction']): string {
  const fileOf = (giver: string): string =>
    shellWord(`from-${giver.replaceAll('..', 'parent').replaceAll('/', '-')}.auto.tfvars.json`);
  return direction === 'forward' ? `. "$second" ${fileOf(back)}` : `"$second" . ${fileOf(folder)}`;
}

/** A shell function, named after the direction, that hands over the values which flow that way. */
function handOverFunction(move: RootMove, wanted: Handover['direction']): string {
  const flowing = [...move.earlierValues, ...move.values].filter(({ direction }) => direction === wanted);
  const pairs = flowing.map(({ variable, code }) => ` \\\n    ${shellWord(`${variable} = ${code}`)}`);
  return `${wanted}() {\n  hand_over ${endsOf(move, wanted)}${pairs.join('')}\n}`;
}

/** Asks Terraform what the source does not say about these values. */
function checking(move: RootMove, definition: string, name: string, values: RootMove['values']): string[] {
  const calls = values.map(
    ({ direction, variable, code }) => `${name} ${endsOf(move, direction)} ${shellWord(variable)} ${shellWord(code)}`,
  );
  return calls.length ? [[definition, ...calls].join('\n')] : [];
}

/** Terraform would warn of each value in a file that no longer has a variable. */
function droppingValues(move: RootMove, flowing: readonly Handover['direction'][]): string[] {
  const { takes = [], gives = [] } = move.existing ?? {};
  const earlier = { forward: takes, backward: gives };
  const ended = (['forward', 'backward'] as const).filter(
    (direction) => !flowing.includes(direction) && earlier[direction].some(({ source }) => source.kind === 'variable'),
  );
  const calls = ended.map((direction) => `drop_values ${endsOf(move, direction)}`);
  return calls.length ? [['drop_values() { [ ! -f "$2/$3" ] || mv "$2/$3" "$backups"; }', ...calls].join('\n')] : [];
}

function handingOver(move: RootMove): string[] {
  const directions = [...new Set([...move.earlierValues, ...move.values].map(({ direction }) => direction))];
  if (!directions.length) return droppingValues(move, directions);
  // Either root may need the other's values to work out its own.
  const calls = directions.length > 1 ? 'if forward; then backward; else backward && forward; fi' : directions.join('');
  return [
    ...droppingValues(move, directions),
    HAND_OVER,
    [...directions.map((direction) => handOverFunction(move, direction)), `${calls} || not_known`].join('\n'),
    ...checking(
      move,
      CHECK_TYPE,
      'check_type',
      move.values.filter(({ isTyped }) => !isTyped),
    ),
    ...checking(
      move,
      CHECK_MARK,
      'check_mark',
      move.values.filter(({ mayBeSensitive }) => mayBeSensitive),
    ),
  ];
}

/**
 * For bash, to run in the first root once the patch is applied: it carries the objects to the second state, and hands
 * over the values. `variableFiles` are what it reads when it is given none, each from the first root.
 */
export function stateScript(move: RootMove, variableFiles: readonly string[]): string {
  const { folder, written, shared, existing, relocation, formerAddresses, sharesWorkspaces } = move;
  const units = [...written];
  const lookups = units
    .filter(({ kind, address }) => kind === 'data' && !relocation.moved.has(address))
    .map(({ address }) => address);
  // A lookup that the second root has already is in its state too.
  const held = new Set([...shared].map(({ address }) => address));
  const objects = [...relocation.moved.keys()].filter((address) => !held.has(address));
  const variables = units
    .filter(({ kind, block }) => kind === 'variable' && !hasFlag(block, 'ephemeral'))
    .map(({ name }) => name);
  const settings = [
    `second=${shellWord(folder)}`,
    `is_new=${String(!existing)}`,
    `applied_first=${secondGoesFirst(move) ? shellWord(folder) : "'the first root'"}`,
    array('objects', [...objects, ...formerAddresses]),
    array('lookups', lookups),
    ...(variables.length ? [array('variables', variables), `shared=${sharedValuesFile(move)}`] : []),
    `files=(${variableFiles.map(shellWord).join(' ')})`,
  ];
  const parts = [
    [
      '#!/usr/bin/env bash',
      `# Usage: bash ${shellWord(`${folder}/${scriptNameOf(move)}`)} [FILE.tfvars ...]${existing ? ' [-- FILE-OF-SECOND.tfvars ...]' : ''}   in the first root, once the patch is applied`,
      '# Carries objects to the state of the second root, and hands over values. It applies nothing, and is safe to run again.',
      'set -euo pipefail',
    ].join('\n'),
    settings.join('\n'),
    START,
    ...(sharesWorkspaces ? [existing ? CHECK_WORKSPACE : SELECT_WORKSPACE, COUNT_WORKSPACES] : []),
    READ_VARIABLE_FILES,
    OPEN_STATES,
    ...(variables.length ? [COPY_VARIABLES] : []),
    MOVE_OBJECTS,
    ...handingOver(move),
    CHECK_PLANS,
  ];
  return `${parts.join('\n\n')}\n`;
}
