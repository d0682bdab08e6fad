// What is left, after a move, of what the two roots took from each other.
import type { Declaration, Files, Module } from '../../../../parser/index.js';
import { argumentText } from '../../source-text.js';
import type { Exchange } from '../handovers.js';
import type { Handover } from '../relocation.js';
import type { ScriptValue } from '../root-move.js';
import type { ExistingRoot } from './existing-root.js';
import type { Intake } from './intakes.js';

export interface Standing {
  /** What the first root took before the move. */
  readonly taken: readonly Handover[];
  /** Those that still cross, and that the move does not hand over itself. */
  readonly values: readonly ScriptValue[];
  readonly idleOutputs: readonly string[];
  readonly directions: readonly Handover['direction'][];
}

export const NOTHING_STANDING: Standing = { taken: [], values: [], idleOutputs: [], directions: [] };

export const variablesAmong = (intakes: readonly Intake[] = []): string[] =>
  intakes.flatMap(({ source }) => (source.kind === 'variable' ? source.name : []));

function valuesOf(
  files: Files,
  giver: Module,
  intakes: readonly Intake[],
  direction: Handover['direction'],
): ScriptValue[] {
  return variablesAmong(intakes).flatMap((name) => {
    const output = giver.declarations.get(`output.${name}`);
    const code = output && argumentText(files, output.block, 'value');
    // The console takes one line.
    return code && !code.includes('\n') ? { output: name, variable: name, direction, code } : [];
  });
}

/** `removed` is what the second root loses. */
export function standingAfter(exchange: Exchange, existing: ExistingRoot, removed: ReadonlySet<Declaration>): Standing {
  const { builder, module, first } = exchange;
  const handed = new Set([...exchange.values.values()].map(({ variable }) => variable));
  const takes = existing.takes.filter(({ source }) => !removed.has(source));
  const gives = existing.gives.filter(({ source }) => first.has(source));
  const lasting = new Set([...takes, ...gives]);
  const ended = [...existing.takes, ...existing.gives].filter((intake) => !lasting.has(intake));
  const values = [
    ...valuesOf(builder.files, module, takes, 'forward'),
    ...valuesOf(builder.files, existing.module, gives, 'backward'),
  ];
  return {
    taken: variablesAmong(existing.gives).map((name) => ({ output: name, variable: name, direction: 'backward' })),
    values: values.filter(({ variable }) => !handed.has(variable)),
    idleOutputs: variablesAmong(ended).filter((name) => !handed.has(name)),
    directions: [...takes.map(() => 'forward' as const), ...gives.map(() => 'backward' as const)],
  };
}
