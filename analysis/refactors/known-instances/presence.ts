// Tells whether a value will be there from where it comes, without looking at it.
import type { Primitive } from '../../../parser/index.js';
import { asOperand, hasFlag, keyText } from '../../editing/index.js';
import { echoedArgument, isAlwaysSet, schemaOf } from '../../knowledge/index.js';
import { editable } from '../editable.js';
import { unfit } from '../unfit.js';
import {
  addCompanion,
  addOutputBeside,
  declaredAlready,
  inEachCall,
  isPassedOtherwise,
  nameOf,
  type Companion,
  type Input,
} from './borders.js';
import {
  callOf,
  mention,
  codeIn,
  originOf,
  partOf,
  pastLocals,
  textOf,
  withSteps,
  type Code,
  type Origin,
  type Writer,
} from './code.js';
import { isKnown } from './knownness.js';
import { countCode } from './count-code.js';
import { readMembers } from './members.js';
import { asConditional } from './optional-values.js';
import { presenceTestsIn, testText, type Absence } from './presence-tests.js';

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
  const saying = (name: string, claim: string): Companion => ({
    name: `${name}_${nameOf(input)}`,
    type: 'bool',
    description: `Says whether ${claim}, for a call whose value is not known until apply.`,
  });
  const shared = saying('has', `${textOf(code)} is set`);
  const isOfNull = question.absences.every((absence) => absence === 'null');
  const own = saying(isOfNull ? 'has_non_null' : 'has_non_empty', testText(textOf(code), question.absences));
  // Tests of one value share a switch, unless a call answers them differently, as for a value that may be "".
  return (builder) => {
    const needsOwn = !!declaredAlready(editable(input).module, own) || isPassedOtherwise(builder, input, shared, calls);
    return addCompanion(builder, input, needsOwn ? own : shared, calls);
  };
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

/** Whether the condition has just tested the value, as in `x != null ? x : …`. */
function showsPresent(condition: Code, holds: boolean, value: Code, { absences }: Question): boolean {
  const [test] = presenceTestsIn(condition);
  if (!test || textOf(condition, test) !== textOf(condition) || textOf(test.subject) !== textOf(value)) return false;
  return test.isPositive === holds && absences.every((absence) => test.absences.includes(absence));
}

/** `each.value` of a map that is written out has an answer for each key. */
function ofEachValue(code: Code, question: Question): Presence | undefined {
  const [, steps] = /^each\.value((?:[.[].*)?)$/s.exec(textOf(code)) ?? [];
  const repetition = code.declaration.block.attributes.get('for_each');
  if (steps === undefined || !repetition || code.expression.kind !== 'reference') return undefined;
  const map = pastLocals(codeIn(code.run, code, repetition, code.budget));
  const items = map.expression.kind === 'object' ? map.expression.items : [];
  const answers = items.flatMap(({ key, value }) =>
    key.kind === 'literal'
      ? { key: String(key.value), presence: presenceOf(withSteps(partOf(map, value), steps), question) }
      : [],
  );
  const [first] = answers;
  if (!first || answers.length < items.length) {
    if (originOf(code)) return undefined;
    unfit(`${mention(code)} is followed only into a map whose keys and values are written out`);
  }
  if (answers.every(({ presence }) => presence === first.presence)) return first.presence;
  return (builder) => {
    const fields = answers.map(({ key, presence }) => `${keyText(key)} = ${writerOf(presence)(builder)}`);
    return `{ ${fields.join(', ')} }[each.key]`;
  };
}

/** Throws `Unfit` where only the value itself can tell. */
export function presenceOf(code: Code, question: Question): Presence {
  const { expression } = code;
  if (expression.kind === 'literal') return ofLiteral(expression.value, question);
  if (expression.kind === 'template' && expression.parts.some((part) => part.kind === 'literal' && part.value))
    return true;
  const origin = originOf(code);
  if (isKnown(code)) return () => testText(textOf(code), question.absences);
  const byKey = ofEachValue(code, question);
  if (byKey !== undefined) return byKey;
  if (origin && !origin.steps.includes('*')) return ofOrigin(code, origin, question);
  if (expression.kind === 'conditional') {
    const condition = partOf(code, expression.condition);
    if (!isKnown(condition)) unfit(`${mention(condition)} is not known either`);
    const branch = (part: Code, holds: boolean): Presence =>
      showsPresent(condition, holds, part, question) || presenceOf(part, question);
    const [yes, no] = [partOf(code, expression.whenTrue), partOf(code, expression.whenFalse)];
    return choice(textOf(code, expression.condition), branch(yes, true), branch(no, false));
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
