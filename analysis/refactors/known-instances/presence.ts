// Tells whether a value will be there from where it comes, without looking at it.
import type { Primitive } from '../../../parser/index.js';
import { asOperand, hasFlag } from '../../editing/index.js';
import { echoedArgument, isAlwaysSet, schemaOf } from '../../knowledge/index.js';
import { editable, unfit } from '../proposal.js';
import { addCompanion, addOutputBeside, inEachCall, nameOf, type Input } from './borders.js';
import {
  callOf,
  mention,
  codeIn,
  isKnown,
  originOf,
  partOf,
  textOf,
  type Code,
  type Origin,
  type Writer,
} from './code.js';
import { countCode } from './count-code.js';
import { readMembers } from './members.js';
import { asConditional } from './optional-values.js';
import { testText, type Absence } from './presence-tests.js';

/** Whether the value is there: always, never, or as some known code says. */
export type Presence = boolean | Writer;

export interface Question {
  readonly absences: readonly Absence[];
  /** Collects the attributes that are taken to be set, each with whether that is certain. */
  readonly takenAsSet: Map<string, boolean>;
}

export const writerOf = (presence: Presence): Writer =>
  typeof presence === 'boolean' ? () => String(presence) : presence;

function ofLiteral(value: Primitive, { absences }: Question): boolean {
  if (value === null) return !absences.includes('null');
  return value !== '' || absences.every((absence) => absence === 'null');
}

function choice(condition: string, whenTrue: Presence, whenFalse: Presence): Presence {
  if (whenTrue === whenFalse) return whenTrue;
  if (typeof whenTrue === 'boolean' && typeof whenFalse === 'boolean')
    return () => (whenTrue ? condition : `!${asOperand(condition)}`);
  const branch = (presence: Presence, written: string): string =>
    typeof presence !== 'boolean' && written.includes('?') ? asOperand(written) : written;
  return (builder) => {
    const [yes, no] = [whenTrue, whenFalse].map((each) => branch(each, writerOf(each)(builder)));
    return `${condition} ? ${yes} : ${no}`;
  };
}

function ofAttribute(code: Code, origin: Extract<Origin, { kind: 'object' }>, question: Question): Presence {
  const { attribute, declaration } = origin;
  // A whole object is never null.
  if (!attribute) return true;
  const written = declaration.block.attributes.get(echoedArgument(declaration.type, attribute) ?? attribute);
  const given = written && presenceOf(codeIn(code.run, origin, written, code.budget), question);
  const field = schemaOf(code.run.given.runtime.schemas, origin)?.get(attribute);
  const isSure = !written && isAlwaysSet(declaration.type, attribute);
  const isText = !field || field.type.kind === 'string' || field.type.kind === 'dynamic';
  const name = `${declaration.address}.${attribute}`;
  if (given === false || (!isSure && (!isText || declaration.kind !== 'resource')))
    unfit(`only the apply tells whether \`${name}\` is empty`);
  question.takenAsSet.set(name, isSure);
  return true;
}

/** The module's own variable for it, which is null for a call that leaves the test to the module. */
function switchFor(code: Code, input: Input, question: Question): Writer {
  const calls = inEachCall(code, input, (argument) => {
    const passed = originOf(argument);
    const presence = passed?.kind === 'input' ? switchFor(argument, passed, question) : presenceOf(argument, question);
    if (presence !== true && passed?.kind !== 'input' && fillsInNull(code, input))
      unfit(`a default stands in where \`${input.declaration.name}\` is null`);
    return writerOf(presence);
  });
  const test = testText(textOf(code), question.absences);
  const description = `Says whether ${test}, for a call whose value is not known until apply.`;
  const companion = { name: `has_${nameOf(input)}`, type: 'bool', description };
  return (builder) => addCompanion(builder, input, companion, calls);
}

/** Whether the module gets a default where a call passes null. */
function fillsInNull({ run }: Code, input: Input): boolean {
  const { block } = input.declaration;
  const type = block.attributes.get('type');
  if (input.steps) return !!type && /optional\([^()]*,/.test(textOf(codeIn(run, input, type)));
  return block.attributes.has('nullable') && !hasFlag(block, 'nullable') && block.attributes.has('default');
}

function ofOrigin(code: Code, origin: Origin, question: Question): Presence {
  if (origin.kind === 'object') return ofAttribute(code, origin, question);
  if (origin.kind === 'input') {
    const passed = switchFor(code, origin, question);
    return (builder) => `coalesce(${passed(builder)}, ${testText(textOf(code), question.absences)})`;
  }
  const inner = presenceOf(origin.value, question);
  if (origin.kind === 'local' || typeof inner === 'boolean') return inner;
  editable(origin);
  return (builder) => addOutputBeside(builder, origin, `has_${nameOf(origin)}`, inner);
}

/** Throws `Unfit` where only the value itself can tell. */
export function presenceOf(code: Code, question: Question): Presence {
  const { expression } = code;
  if (expression.kind === 'literal') return ofLiteral(expression.value, question);
  if (expression.kind === 'template' && expression.parts.some((part) => part.kind === 'literal' && part.value))
    return true;
  const origin = originOf(code);
  if (isKnown(code)) return () => testText(textOf(code), question.absences);
  if (origin && !origin.steps.includes('*')) return ofOrigin(code, origin, question);
  if (expression.kind === 'conditional') {
    const condition = partOf(code, expression.condition);
    if (!isKnown(condition)) unfit(`${mention(condition)} is not known either`);
    const branch = (part: typeof expression.whenTrue): Presence => presenceOf(partOf(code, part), question);
    return choice(textOf(code, expression.condition), branch(expression.whenTrue), branch(expression.whenFalse));
  }
  const optional = asConditional(code);
  if (optional) return presenceOf(optional, question);
  // It gives something that is set, or fails.
  if (callOf(code, /^coalesce$/) && !question.absences.includes('no-length')) return true;
  if (!question.absences.includes('no-length')) unfit(`only the apply tells whether ${mention(code)} is set`);
  const { members, attributes } = readMembers(code, 'any');
  for (const [name, { isSet }] of attributes) question.takenAsSet.set(name, isSet);
  if (members.kind === 'one') return true;
  return (builder) => `${asOperand(countCode(builder, members))} > 0`;
}
