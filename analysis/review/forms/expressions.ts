import type {
  Attribute,
  BinaryOperator,
  Conditional,
  Expression,
  NameReference,
  ObjectLiteral,
  Step,
} from '../../../parser/index.js';
import { reachOfSplat, truthOf } from '../../evaluate/index.js';
import { callForm } from './calls.js';
import { folded, type Operation } from './folding.js';
import { call, constantIn, isNullForm, listOf, literal, mapOf, symbol, withOrigin, type Form } from './form.js';
import { loopForm, splatForm } from './loops.js';
import { choiceOf, memberOf } from './members.js';
import type { Place } from './place.js';
import { joined, textIn } from './templates.js';
import { typedAs } from './typing.js';

const NOTHING: Expression = { kind: 'literal', value: null, start: 0, end: 0 };

function withSteps(source: Form, steps: readonly Step[], place: Place): Form {
  let form = source;
  for (const [i, step] of steps.entries()) {
    if (step.kind === 'splat') {
      const later = steps.slice(i + 1);
      const reach = reachOfSplat(step.dotted, later);
      const all = splatForm(place, form, (item) => withSteps(item, later.slice(0, reach), place));
      return withSteps(all, later.slice(reach), place);
    }
    const key = step.kind === 'attribute' ? literal(place.forms, step.name) : formOf(step.key, place);
    form = memberOf(place.forms, form, key);
  }
  return form;
}

function referenceForm(reference: NameReference, place: Place): Form {
  for (let bound = place.names; bound; bound = bound.outer)
    if (bound.name === reference.root) return withSteps(bound.form, reference.steps, place);
  const [form, spelt] = place.resolve(reference, place.file);
  return withSteps(form, reference.steps.slice(spelt), place);
}

function objectForm({ items }: ObjectLiteral, place: Place): Form {
  const entries = items.map(({ key, value }) => [formOf(key, place), formOf(value, place)] as const);
  if (entries.some(([key]) => textIn(key) === undefined)) return call(place.forms, '{}', entries.flat());
  return typedAs(mapOf(place.forms, new Map(entries.map(([key, value]) => [textIn(key) ?? '', value]))), 'written');
}

/** An object that exists is not null, and neither is a collection. */
function comparedWithNull({ forms }: Place, operator: BinaryOperator, left: Form, right: Form): Form | undefined {
  const { content } = (isNullForm(left) ? right : left).shape;
  const isSet = content.kind === 'object' || (content.kind === 'symbol' && content.role === 'identity');
  const isTest = (operator === '==' || operator === '!=') && (isNullForm(left) || isNullForm(right));
  return isTest && isSet ? literal(forms, operator === '!=') : undefined;
}

function operated(place: Place, operator: BinaryOperator, left: Form, right: Form): Form {
  const { forms, surroundings } = place;
  const operation: Operation = ([first = NOTHING, operand = NOTHING]) => ({
    kind: 'operation',
    first,
    rest: [{ operator, operand }],
    start: 0,
    end: 0,
  });
  if (operator === '&&' || operator === '||') {
    const [a, b] = [truthOf(constantIn(left)), truthOf(constantIn(right))];
    const deciding = operator === '||';
    if (a === deciding || b === deciding) return literal(forms, deciding);
    if ((a === undefined) !== (b === undefined)) return a === undefined ? left : right;
  }
  const result =
    comparedWithNull(place, operator, left, right) ?? folded(forms, surroundings, operation, [left, right]);
  return result ?? call(forms, operator, [left, right]);
}

/** A form, and what it is worked out from where its own parts do not show that. */
type Worked = readonly [result: Form, inputs?: readonly Form[]];

function chosen({ condition, whenTrue, whenFalse }: Conditional, place: Place): Worked {
  const test = formOf(condition, place);
  const truth = truthOf(constantIn(test));
  const branch = truth === undefined ? undefined : formOf(truth ? whenTrue : whenFalse, place);
  if (branch) return [branch, [test, branch]];
  const inputs = [test, formOf(whenTrue, place), formOf(whenFalse, place)] as const;
  return [choiceOf(place.forms, ...inputs), inputs];
}

type Written = Exclude<Expression, { kind: 'reference' | 'access' | 'call' | 'for' | 'parentheses' }>;

function workedOut(expression: Written, place: Place): Worked {
  const { forms, surroundings } = place;
  const inner = (part: Expression): Form => formOf(part, place);
  switch (expression.kind) {
    case 'literal':
      return [literal(forms, expression.value)];
    case 'template': {
      const parts = expression.parts.map(inner);
      return [(parts.length === 1 && parts[0]) || joined(forms, parts), parts];
    }
    case 'tuple':
      return [typedAs(listOf(forms, expression.items.map(inner)), 'written')];
    case 'object':
      return [objectForm(expression, place)];
    case 'conditional':
      return chosen(expression, place);
    case 'operation': {
      let result = inner(expression.first);
      const inputs = [result];
      for (const { operator, operand } of expression.rest) {
        const right = inner(operand);
        inputs.push(right);
        result = operated(place, operator, result, right);
      }
      return [result, inputs];
    }
    case 'unary': {
      const inputs = [inner(expression.operand)];
      const result = folded(forms, surroundings, ([operand = NOTHING]) => ({ ...expression, operand }), inputs);
      return [result ?? call(forms, expression.operator, inputs), inputs];
    }
  }
}

function byKind(expression: Expression, place: Place): Form {
  switch (expression.kind) {
    case 'reference':
      return referenceForm(expression, place);
    case 'access':
      return withSteps(formOf(expression.source, place), expression.steps, place);
    case 'parentheses':
      return formOf(expression.inner, place);
    case 'call':
      return callForm(formOf, expression, place);
    case 'for':
      return loopForm(formOf, expression, place);
    default: {
      const [result, inputs] = workedOut(expression, place);
      const span = { file: place.file, start: expression.start, end: expression.end };
      return withOrigin(result, { kind: 'written', span, inputs });
    }
  }
}

export function formOf(expression: Expression, place: Place): Form {
  const { memo, ids } = place.forms;
  // What was not worked out is like nothing else.
  if (--memo.fuel < 0) return symbol(place.forms, `too large ${ids.size}`, 'given');
  memo.depth++;
  const form = byKind(expression, place);
  memo.depth--;
  return form;
}

export const formOfAttribute = ({ value, file }: Attribute, place: Place): Form =>
  formOf(value, file === place.file ? place : { ...place, file });
