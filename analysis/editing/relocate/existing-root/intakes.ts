// The values that one root takes from the outputs of another already.
import {
  declarationsOfKind,
  stepKey,
  type Declaration,
  type Module,
  type Reference,
  type Span,
} from '../../../../parser/index.js';
import { OUTPUTS_ATTRIBUTE } from '../../../knowledge/index.js';
import { prefixOf, repetitionArgument, stepsAfter } from '../../syntax.js';
import { giverOf } from '../handovers.js';
import { referencesOfUnit } from '../selection.js';

/** A place that stands for the value of one output. */
export interface OutputReading {
  readonly holder: Declaration;
  readonly output: string;
  readonly span: Span;
}

export interface Intake {
  /** A variable that a script fills, a lookup of the other state, or a module call that holds such a lookup. */
  readonly source: Declaration;
  /** Undefined among them stands for any. */
  readonly outputs: readonly (string | undefined)[];
  /** Undefined where some use is not that of one named output, and so cannot be rewritten. */
  readonly readings: readonly OutputReading[] | undefined;
}

function readingsOf(
  module: Module,
  source: Declaration,
  read: (reference: Reference) => Omit<OutputReading, 'holder'> | undefined,
): OutputReading[] | undefined {
  const readings: OutputReading[] = [];
  for (const holder of module.declarations.values()) {
    if (holder === source || holder.check) continue;
    for (const reference of referencesOfUnit(module, holder).filter(({ target }) => target === source.address)) {
      const reading = reference.role === 'depends_on' ? undefined : read(reference);
      if (!reading) return undefined;
      readings.push({ holder, ...reading });
    }
  }
  return readings;
}

/** The variables that an earlier move has made for the outputs of the root in `giver`, a folder from the module's. */
export function variableIntakes(module: Module, giver: string): Intake[] {
  const handed = [...module.declarations.values()].filter((unit) => giverOf(unit) === giver);
  return handed.map((source) => ({
    source,
    outputs: [source.name],
    readings: readingsOf(module, source, (reference) => ({ output: source.name, span: prefixOf(reference) })),
  }));
}

export function stateIntake(module: Module, source: Declaration, outputs: Intake['outputs']): Intake {
  const read = (reference: Reference): Omit<OutputReading, 'holder'> | undefined => {
    const [attribute, output] = stepsAfter(reference).map(stepKey);
    const isOfOutput = typeof output === 'string' && OUTPUTS_ATTRIBUTE.test(String(attribute));
    return isOfOutput ? { output, span: prefixOf(reference, 2) } : undefined;
  };
  const isPlain = source.kind === 'data' && !repetitionArgument(source.block);
  return { source, outputs, readings: isPlain ? readingsOf(module, source, read) : undefined };
}

/** The giver's outputs that an intake may read. */
export function outputsTaken(giver: Module, { outputs }: Intake): Declaration[] {
  if (outputs.includes(undefined)) return declarationsOfKind(giver, 'output');
  return outputs.flatMap((name) => giver.declarations.get(`output.${name ?? ''}`) ?? []);
}
