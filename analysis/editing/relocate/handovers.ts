import { textOf, type Declaration, type Files, type Module, type Reference } from '../../../parser/index.js';
import { SECRET_ATTRIBUTE } from '../../knowledge/index.js';
import { freshName, isTaken, RESERVED_VARIABLES, takeAddress, type EditBuilder } from '../edit-builder.js';
import { argumentText, blockText, quote, type Replacement } from '../source-text.js';
import { hasFlag, stepsAfter } from '../syntax.js';
import { crossingOf, type Crossing } from './crossing.js';
import { refuse, type Handover } from './relocation.js';
import { marked, sensitivityIn, typeText, unmarked, type Shape } from './shape.js';
import { type Place } from './shapes-in-source.js';

/** A handover, with what it takes to write it. */
export interface HandedValue extends Handover {
  readonly code: string;
  readonly shape: Shape;
  /** Whether the source leaves open if it is sensitive. */
  readonly isDoubtful: boolean;
  /** Whether the root that gives it has such an output already. */
  readonly hasOutput: boolean;
  /** The reference that first asked for it. */
  readonly reference: Reference;
}

/** The values that cross between two roots, collected reference by reference. */
export interface Exchange {
  readonly builder: EditBuilder;
  readonly module: Module;
  readonly place: Place;
  /** What the first root keeps. */
  readonly first: ReadonlySet<Declaration>;
  /** The first root's outputs that the second has a variable for already. */
  readonly standing: ReadonlySet<string>;
  /** By their code. */
  readonly values: Map<string, HandedValue>;
}

function outputsOf(files: Files, module: Module, code: string): Declaration[] {
  const isEqual = ({ kind, block }: Declaration): boolean =>
    kind === 'output' && argumentText(files, block, 'value') === code;
  return [...module.declarations.values()].filter(isEqual);
}

/** A value has one name, as an output in one root and a variable in the other, so it must be free as both. */
function takeName({ builder, module }: Exchange, wanted: string): string {
  for (const name of RESERVED_VARIABLES) takeAddress(builder, module, `output.${name}`);
  for (const { kind, name } of module.declarations.values())
    if (kind === 'variable') takeAddress(builder, module, `output.${name}`);
  return freshName(builder, module, 'output.', wanted, `${wanted}_value`);
}

/**
 * A mark that is not needed shows as an update, and fails a `for_each`. So where nothing says, a value is marked only if
 * its name suggests a secret. Terraform refuses an output that lacks a mark which it needs, and the script checks too.
 */
function settled(shape: Shape, outputs: readonly Declaration[], reference: Reference): Shape {
  const sensitivity = sensitivityIn(shape);
  if (sensitivity !== 'untold' && sensitivity !== 'maybe') return shape;
  if (outputs.some(({ block }) => !hasFlag(block, 'sensitive'))) return unmarked(shape);
  if (sensitivity === 'maybe') return shape;
  const isSecret = stepsAfter(reference).some((step) => step.kind === 'attribute' && SECRET_ATTRIBUTE.test(step.name));
  return marked(unmarked(shape), isSecret ? 'maybe' : 'no');
}

function handedValue(
  exchange: Exchange,
  direction: Handover['direction'],
  { code, wanted, shape: told }: Crossing,
  reference: Reference,
): HandedValue {
  const { builder, module, first } = exchange;
  const outputs = outputsOf(builder.files, module, code);
  const shape = settled(told, outputs, reference);
  const isDoubtful = ['untold', 'maybe'].includes(sensitivityIn(told));
  const fits = (output: Declaration): boolean =>
    first.has(output) === (direction === 'forward') &&
    hasFlag(output.block, 'sensitive') === (sensitivityIn(shape) !== 'no') &&
    !RESERVED_VARIABLES.includes(output.name) &&
    !module.declarations.has(`var.${output.name}`) &&
    !isTaken(builder, module, `var.${output.name}`);
  const fitting = outputs.filter(fits);
  const existing = fitting.find(({ name }) => exchange.standing.has(name)) ?? fitting[0];
  const name = existing?.name ?? takeName(exchange, wanted);
  takeAddress(builder, module, `var.${name}`);
  return { output: name, variable: name, direction, code, shape, isDoubtful, hasOutput: !!existing, reference };
}

/** Has a reference read a variable in place of `target`, which is in the other root. */
export function handOver(
  exchange: Exchange,
  direction: Handover['direction'],
  holder: Declaration,
  target: Declaration,
  reference: Reference,
): Replacement[] {
  if (reference.role === 'trigger' || reference.role === 'action')
    refuse(
      `\`${holder.address}\` has a trigger that names \`${target.address}\`, and a trigger cannot cross roots`,
      reference,
    );
  const { builder, place, values } = exchange;
  const crossing = crossingOf(builder.files, place, holder, target, reference);
  const value = values.get(crossing.code) ?? handedValue(exchange, direction, crossing, reference);
  values.set(crossing.code, value);
  return crossing.replacements(`var.${value.variable}`, value.shape);
}

const sensitiveLine = ({ shape }: HandedValue): string[] => (sensitivityIn(shape) === 'no' ? [] : ['sensitive = true']);

export const outputText = (value: HandedValue): string =>
  blockText(`output "${value.output}"`, [`value = ${value.code}`, ...sensitiveLine(value)]);

const DESCRIPTION = { start: 'From the root module in ', end: '/, which has an output of this name.' };

export const handedDescription = (giver: string): string => DESCRIPTION.start + giver + DESCRIPTION.end;

/** For a variable that an earlier move has made: the folder of the root that gives its value, from its own. */
export function giverOf({ kind, block }: Declaration): string | undefined {
  const text = kind === 'variable' ? textOf(block.attributes.get('description')?.value) : undefined;
  const isHanded = text?.startsWith(DESCRIPTION.start) && text.endsWith(DESCRIPTION.end);
  return isHanded ? text?.slice(DESCRIPTION.start.length, -DESCRIPTION.end.length) : undefined;
}

/** `giver` is the folder of the root that has the output, as seen from the one that takes it. */
export const variableText = (value: HandedValue, giver: string): string =>
  blockText(`variable "${value.variable}"`, [
    `description = ${quote(handedDescription(giver))}`,
    `type = ${typeText(value.shape)}`,
    ...sensitiveLine(value),
  ]);
