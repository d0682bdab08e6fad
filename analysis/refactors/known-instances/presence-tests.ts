// Finds the tests of whether a value is there, such as `var.topic != null` or `length(var.topic) > 0`.
import { childrenOf, type Expression, type Operation, type Range } from '../../../parser/index.js';
import { asOperand, unwrap } from '../../editing/index.js';
import { callOf, partOf, textOf, type Code } from './code.js';

/** What counts as no value: null, an empty string, or anything of length 0. */
export type Absence = 'null' | 'empty' | 'no-length';

export interface PresenceTest extends Range {
  readonly subject: Code;
  readonly absences: readonly Absence[];
  /** Whether it is true where the value is there. */
  readonly isPositive: boolean;
}

const LENGTH_TESTS: Readonly<Record<string, boolean>> = {
  '> 0': true,
  '!= 0': true,
  '>= 1': true,
  '== 0': false,
  '< 1': false,
};

/** Code that is true where `subject` is there. */
export function testText(subject: string, absences: readonly Absence[]): string {
  const operand = asOperand(subject);
  const texts = { null: `${operand} != null`, empty: `${operand} != ""`, 'no-length': `length(${subject}) > 0` };
  return absences.map((absence) => texts[absence]).join(' && ');
}

function comparison(code: Code): PresenceTest | undefined {
  const { expression } = code;
  const [only, another] = expression.kind === 'operation' ? expression.rest : [];
  if (expression.kind !== 'operation' || !only || another) return undefined;
  const { start, end, first } = expression;
  const { operator, operand } = only;
  const isEquality = operator === '==' || operator === '!=';
  const [left, right] = isEquality && first.kind === 'literal' ? [operand, first] : [first, operand];
  if (right.kind !== 'literal') return undefined;
  const [measured] = callOf(partOf(code, left), /^length$/) ?? [];
  const isPositive = LENGTH_TESTS[`${operator} ${String(right.value)}`];
  if (measured && isPositive !== undefined)
    return { start, end, subject: partOf(code, measured), absences: ['no-length'], isPositive };
  if (!isEquality || (right.value !== null && right.value !== '')) return undefined;
  const absence = right.value === null ? 'null' : 'empty';
  return { start, end, subject: partOf(code, left), absences: [absence], isPositive: operator === '!=' };
}

/** `x != null && x != ""` is one test, and so is `x == null || x == ""`. */
function testsInChain(code: Code, { first, rest }: Operation): PresenceTest[] {
  const isPositive = rest[0]?.operator === '&&';
  const found: PresenceTest[] = [];
  let previous: PresenceTest | undefined;
  for (const operand of [first, ...rest.map((each) => each.operand)]) {
    const own = comparison(partOf(code, operand));
    const test = own?.isPositive === isPositive ? { ...own, start: operand.start, end: operand.end } : undefined;
    if (test && previous && textOf(test.subject) === textOf(previous.subject)) {
      previous = { ...previous, end: test.end, absences: [...previous.absences, ...test.absences] };
      found[found.length - 1] = previous;
    } else {
      previous = test;
      found.push(...(test ? [test] : presenceTestsIn(partOf(code, operand))));
    }
  }
  return found;
}

/** What is inside a `for` may name its variables, and is left out. */
export const partsOutsideLoops = (expression: Expression): Expression[] =>
  expression.kind === 'for' ? [expression.collection] : childrenOf(expression).map(unwrap);

export function presenceTestsIn(code: Code): PresenceTest[] {
  const { expression } = code;
  const own = comparison(code);
  if (own) return [own];
  const isChain = expression.kind === 'operation' && /^(&&|\|\|)$/.test(expression.rest[0]?.operator ?? '');
  if (isChain) return testsInChain(code, expression);
  return partsOutsideLoops(expression).flatMap((part) => presenceTestsIn(partOf(code, part)));
}
