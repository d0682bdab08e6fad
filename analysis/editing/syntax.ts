import {
  ancestry,
  asReference,
  stepKey,
  THREE_PART_ROOTS,
  visitReferences,
  type Attribute,
  type Block,
  type Body,
  type Declaration,
  type Expression,
  type Module,
  type NameReference,
  type Reference,
  type Step,
} from '../../parser/index.js';

/** The steps of a reference after its address. */
export function stepsAfter({ syntax, addressSteps }: Reference): readonly Step[] {
  return syntax.steps.slice(addressSteps);
}

/** The first step after its address that names an attribute, past any instance key or splat. */
export function attributeStep(reference: Reference): Extract<Step, { kind: 'attribute' }> | undefined {
  return stepsAfter(reference).find((step) => step.kind === 'attribute');
}

/** The range from the start of a reference through its address and `count` more steps. */
export function prefixOf(
  { file, start, end, syntax, addressSteps }: Reference,
  count = 0,
): { file: string; start: number; end: number } {
  return { file, start, end: syntax.steps[addressSteps + count - 1]?.end ?? end };
}

/** The expressions around a reference, innermost first, without the reference itself. */
export function surroundings({ holder, syntax }: Reference): Expression[] {
  return ancestry(holder.value, syntax)
    .filter((expression) => expression !== syntax)
    .reverse();
}

/** Whether `try` or `can` catches an error in the reference. */
export function isGuarded(reference: Reference): boolean {
  return surroundings(reference).some((outer) => outer.kind === 'call' && /^(try|can)$/.test(outer.name));
}

/** Looks through parentheses and `"${…}"`. */
export function unwrap(expression: Expression): Expression {
  if (expression.kind === 'parentheses') return unwrap(expression.inner);
  return expression.kind === 'template' && expression.parts.length === 1 && expression.parts[0]?.kind === 'reference'
    ? expression.parts[0]
    : expression;
}

export function referencesIn(expression: Expression): NameReference[] {
  const found: NameReference[] = [];
  visitReferences(expression, (reference) => found.push(reference));
  return found;
}

/** The recorded reference that `expression` is, if it is nothing but one. */
export function soleReference({ references }: Declaration, expression: Expression | undefined): Reference | undefined {
  const inner = expression && unwrap(expression);
  return references.find(({ syntax }) => syntax === inner);
}

/** The arguments of a block and of the blocks in it. */
export function attributesIn(block: Body): Attribute[] {
  return [...block.attributes.values(), ...block.blocks.flatMap(attributesIn)];
}

export function repetitionArgument({ attributes }: Block): Attribute | undefined {
  return attributes.get('count') ?? attributes.get('for_each');
}

export function lifecycleOf({ blocks }: Block): Block | undefined {
  return blocks.find(({ type }) => type === 'lifecycle');
}

/** Whether the block's argument is written as `true`. */
export function hasFlag(block: Block | undefined, name: string): boolean {
  const value = block?.attributes.get(name)?.value;
  return value?.kind === 'literal' && String(value.value) === 'true';
}

export function lifecycleFlag(block: Block, name: 'prevent_destroy' | 'create_before_destroy'): boolean {
  return hasFlag(lifecycleOf(block), name);
}

/** A reference as written, split into the address that it names and the steps after that. */
export function splitReference({ root, steps }: NameReference): { address: string; rest: readonly Step[] } {
  const length = THREE_PART_ROOTS.has(root) ? 2 : 1;
  let address = root;
  for (const step of steps.slice(0, length)) address += `.${stepKey(step) ?? ''}`;
  return { address, rest: steps.slice(length) };
}

/** The definition of the local value that a reference starts with. */
export function localOf(module: Module, { root, steps }: NameReference): Attribute | undefined {
  return root === 'local' ? module.declarations.get(`local.${stepKey(steps[0]) ?? ''}`)?.value : undefined;
}

export function variableOf(module: Module, expression: Expression): Declaration | undefined {
  const inner = unwrap(expression);
  return inner.kind === 'reference' && inner.root === 'var'
    ? module.declarations.get(`var.${stepKey(inner.steps[0]) ?? ''}`)
    : undefined;
}

export function isNullLiteral(expression: Expression | undefined): boolean {
  return expression?.kind === 'literal' && expression.value === null;
}

export function rootName(expression: Expression | undefined): string | undefined {
  return asReference(expression)?.root;
}
