import { shellWord } from '../source-text.js';
import { hasFlag } from '../syntax.js';
import type { RootMove } from './into-root.js';
import type { Handover } from './relocation.js';
import {
  CHECK_MARK,
  CHECK_PLANS,
  CHECK_TYPE,
  COPY_VARIABLES,
  HAND_OVER,
  MOVE_OBJECTS,
  OPEN_STATES,
  READ_VARIABLE_FILES,
  SELECT_WORKSPACE,
  START,
} from './script-parts.js';

export const SCRIPT_NAME = 'move-state.sh';

function array(name: string, words: readonly string[]): string {
  const quoted = words.map(shellWord);
  return quoted.length > 1
    ? `${name}=(\n${quoted.map((word) => `  ${word}\n`).join('')})`
    : `${name}=(${quoted.join('')})`;
}

const ROOTS = {
  forward: { giver: '.', taker: '"$second"', file: 'first-root.auto.tfvars.json' },
  backward: { giver: '"$second"', taker: '.', file: 'second-root.auto.tfvars.json' },
};

/** A shell function, named after the direction, that hands over the values which flow that way. */
function handOverFunction({ values }: RootMove, wanted: Handover['direction']): string {
  const { giver, taker, file } = ROOTS[wanted];
  const flowing = values.filter(({ direction }) => direction === wanted);
  const pairs = flowing.map(({ variable, code }) => ` \\\n    ${shellWord(`${variable} = ${code}`)}`);
  return `${wanted}() {\n  hand_over ${giver} ${taker} ${file}${pairs.join('')}\n}`;
}

/** Asks Terraform what the source does not say about these values. */
function checking(definition: string, name: string, values: RootMove['values']): string[] {
  const calls = values.map(({ direction, variable, code }) => {
    const { giver, taker, file } = ROOTS[direction];
    return `${name} ${giver} ${taker} ${file} ${shellWord(variable)} ${shellWord(code)}`;
  });
  return calls.length ? [[definition, ...calls].join('\n')] : [];
}

function handingOver(move: RootMove): string[] {
  const directions = [...new Set(move.values.map(({ direction }) => direction))];
  if (!directions.length) return [];
  // Either root may need the other's values to work out its own.
  const calls = directions.length > 1 ? 'if forward; then backward; else backward && forward; fi' : directions.join('');
  return [
    HAND_OVER,
    [...directions.map((direction) => handOverFunction(move, direction)), `${calls} || not_known`].join('\n'),
    ...checking(
      CHECK_TYPE,
      'check_type',
      move.values.filter(({ isTyped }) => !isTyped),
    ),
    ...checking(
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
  const { folder, second, relocation, formerAddresses, backend } = move;
  const units = [...second];
  const lookups = units
    .filter(({ kind, address }) => kind === 'data' && !relocation.moved.has(address))
    .map(({ address }) => address);
  const variables = units
    .filter(({ kind, block }) => kind === 'variable' && !hasFlag(block, 'ephemeral'))
    .map(({ name }) => name);
  const settings = [
    `second=${shellWord(folder)}`,
    array('objects', [...relocation.moved.keys(), ...formerAddresses]),
    array('lookups', lookups),
    ...(variables.length ? [array('variables', variables)] : []),
    `files=(${variableFiles.map(shellWord).join(' ')})`,
  ];
  const parts = [
    [
      '#!/usr/bin/env bash',
      `# Usage: bash ${shellWord(`${folder}/${SCRIPT_NAME}`)} [FILE.tfvars ...]   in the first root, once the patch is applied`,
      '# Carries objects to the state of the second root, and hands over values. It applies nothing, and is safe to run again.',
      'set -euo pipefail',
    ].join('\n'),
    settings.join('\n'),
    START,
    // Workspaces of HCP Terraform are named across all roots, so the second has one of its own.
    ...(backend?.type === 'cloud' ? [] : [SELECT_WORKSPACE]),
    READ_VARIABLE_FILES,
    OPEN_STATES,
    ...(variables.length ? [COPY_VARIABLES] : []),
    MOVE_OBJECTS,
    ...handingOver(move),
    CHECK_PLANS,
  ];
  return `${parts.join('\n\n')}\n`;
}
