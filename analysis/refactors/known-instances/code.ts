// An expression in its place, and what it is made from.
import {
  codeSpan,
  hasType,
  parseExpression,
  stepKey,
  type Attribute,
  type Declared,
  type Expression,
} from '../../../parser/index.js';
import { asOperand, repetitionArgument, splitReference, unwrap, type EditBuilder } from '../../editing/index.js';
import type { Value } from '../../evaluate/index.js';
import { valuesOf, type Run } from '../../predict/index.js';
import { unfit } from '../unfit.js';

export const MOST_NAMES = 500;
const LONGEST_MENTION = 60;

/** `declaration` holds the expression, and gives it its `each` or `count`. */
export interface Code extends Declared {
  readonly run: Run;
  readonly expression: Expression;
  /** What the expression's offsets count in. */
  readonly source: string;
  /** How many more names may be followed, on all the ways from where the reading began. */
  readonly budget: { left: number };
}

/** Gives new code, and declares what that needs. Nothing is written until a fix is asked for. */
export type Writer = (builder: EditBuilder) => string;

export function codeIn(
  run: Run,
  { scope, declaration }: Declared,
  { file, value }: Attribute,
  budget = { left: MOST_NAMES },
): Code {
  if (budget.left-- <= 0) unfit('the value comes too long a way');
  return {
    run,
    scope,
    declaration,
    budget,
    expression: unwrap(value),
    source: run.configuration.files.get(file) ?? '',
  };
}

export const partOf = (code: Code, expression: Expression): Code => ({ ...code, expression: unwrap(expression) });

export function textOf(
  { source, expression }: Code,
  { start, end }: Pick<Expression, 'start' | 'end'> = expression,
): string {
  return source.slice(start, end).replaceAll('\r\n', '\n');
}

/** For a sentence. Of long code, only the start. */
export function mention(code: Code): string {
  const text = textOf(code).replace(/\s+/g, ' ');
  return codeSpan(text.length > LONGEST_MENTION ? `${text.slice(0, LONGEST_MENTION)}…` : text);
}

/** Other code in the same place. */
export function codeAt(place: Code, source: string): Code {
  const expression = parseExpression(source) ?? unfit('the expression is not one that Unknot can rewrite');
  return { ...place, source, expression: unwrap(expression) };
}

export const valuesIn = (code: Code): Value[] => valuesOf(code.run, code, code.expression);

export function callOf({ expression }: Code, name: RegExp): readonly Expression[] | undefined {
  return expression.kind === 'call' && name.test(expression.name) && !expression.expandsLast
    ? expression.args
    : undefined;
}

/** Code that a step can follow. After a splat, the step would apply to each member. */
export const beforeSteps = (code: string): string => (/\[\*\]|\.\*/.test(code) ? `(${code})` : asOperand(code));

/** `steps` is code such as `.a["b"]`. A member of an object that is written out is taken from there. */
export function withSteps(code: Code, steps: string): Code {
  if (!steps) return code;
  const probe = parseExpression(`x${steps}`);
  const [first] = probe?.kind === 'reference' ? probe.steps : [];
  const items = code.expression.kind === 'object' ? code.expression.items : [];
  const item = items.findLast(({ key }) => key.kind === 'literal' && key.value === stepKey(first));
  if (item && first) return withSteps(partOf(code, item.value), steps.slice(first.end - 1));
  return codeAt(code, beforeSteps(textOf(code)) + steps);
}

/** What a reference names. `steps` is the code after the name. */
export type Origin = Declared & { readonly steps: string } & (
    | { readonly kind: 'local'; readonly value: Code }
    /** `call` is the code for the one instance of the call. */
    | { readonly kind: 'output'; readonly value: Code; readonly call: string }
    | { readonly kind: 'input' }
    /** A resource or a lookup. `attribute` is the path after its instance key, if any. */
    | { readonly kind: 'object'; readonly attribute: string }
  );

/** `each.value.id`, in a block that goes through the instances of another, is the `id` of one of those. */
function originOfEach(code: Code): Origin | undefined {
  const repetition = code.declaration.block.attributes.get('for_each');
  const [, steps] = /^each\.value(\..*)$/.exec(textOf(code)) ?? [];
  const collection = repetition && steps ? codeIn(code.run, code, repetition, code.budget) : undefined;
  const origin = collection && originOf(collection);
  return collection && origin && !origin.steps ? originOf(withSteps(collection, `[each.key]${steps}`)) : undefined;
}

export function originOf(code: Code): Origin | undefined {
  const { expression, scope, run, budget } = code;
  if (expression.kind !== 'reference') return undefined;
  if (expression.root === 'each') return originOfEach(code);
  const { address, rest } = splitReference(expression);
  const declaration = scope.module?.declarations.get(address);
  if (!declaration) return undefined;
  const from = (index: number): string =>
    textOf(code, { start: rest[index]?.start ?? expression.end, end: expression.end });
  const named = { scope, declaration, steps: from(0) };
  if (declaration.kind === 'variable') return scope.caller && { ...named, kind: 'input' };
  if (declaration.value)
    return { ...named, kind: 'local', value: withSteps(codeIn(run, named, declaration.value, budget), from(0)) };
  const keys = repetitionArgument(declaration.block) ? 1 : 0;
  if (hasType(declaration.kind)) return { ...named, kind: 'object', attribute: from(keys).replace(/^\./, '') };

  const child = scope.children.get(declaration.name);
  const step = rest[keys];
  const output = child?.module?.declarations.get(`output.${stepKey(step) ?? ''}`);
  if (!child || !step || !output?.value || rest[0]?.kind === 'splat') return undefined;
  const inside = { scope: child, declaration: output, steps: from(keys + 1) };
  const value = withSteps(codeIn(run, inside, output.value, budget), inside.steps);
  return { ...inside, kind: 'output', value, call: textOf(code, { start: expression.start, end: step.start }) };
}

/** The code behind any local values that it names. */
export function pastLocals(code: Code): Code {
  const origin = originOf(code);
  return origin?.kind === 'local' ? pastLocals(origin.value) : code;
}
