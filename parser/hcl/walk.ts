import { within, type Range } from '../source/index.js';
import type { Expression, For, NameReference, Step } from './syntax.js';

type Visit<T> = (child: Expression, context: T) => void;

function visitEach<T>(children: readonly Expression[], visit: Visit<T>, context: T): void {
  for (const child of children) visit(child, context);
}

function visitKeys<T>(steps: readonly Step[], visit: Visit<T>, context: T): void {
  for (const step of steps) if (step.kind === 'index') visit(step.key, context);
}

/** Calls `visit` on each direct child, in source order. `context` spares each walk a closure. */
function visitChildren<T>(expression: Expression, visit: Visit<T>, context: T): void {
  switch (expression.kind) {
    case 'literal':
      return;
    case 'reference':
      return visitKeys(expression.steps, visit, context);
    case 'access':
      visit(expression.source, context);
      return visitKeys(expression.steps, visit, context);
    case 'template':
      return visitEach(expression.parts, visit, context);
    case 'call':
      return visitEach(expression.args, visit, context);
    case 'tuple':
      return visitEach(expression.items, visit, context);
    case 'object':
      for (const { key, value } of expression.items) {
        visit(key, context);
        visit(value, context);
      }
      return;
    case 'for':
      visit(expression.collection, context);
      if (expression.key) visit(expression.key, context);
      visit(expression.value, context);
      return expression.condition && visit(expression.condition, context);
    case 'conditional':
      visit(expression.condition, context);
      visit(expression.whenTrue, context);
      return visit(expression.whenFalse, context);
    case 'operation':
      visit(expression.first, context);
      for (const { operand } of expression.rest) visit(operand, context);
      return;
    case 'unary':
      return visit(expression.operand, context);
    case 'parentheses':
      return visit(expression.inner, context);
  }
}

export function childrenOf(expression: Expression): Expression[] {
  const children: Expression[] = [];
  visitChildren(expression, (child, found) => found.push(child), children);
  return children;
}

/** Visits the expression and everything in it, parents first. */
export function visitExpressions(expression: Expression, visit: (expression: Expression) => void): void {
  visit(expression);
  visitChildren(expression, visitExpressions, visit);
}

function visitReferencesOfLoop(loop: For, visit: (reference: NameReference) => void): void {
  const { keyName, valueName, collection, key, value, condition } = loop;
  const visitFree = (reference: NameReference): void => {
    if (reference.root !== keyName && reference.root !== valueName) visit(reference);
  };
  visitReferences(collection, visit);
  if (key) visitReferences(key, visitFree);
  visitReferences(value, visitFree);
  if (condition) visitReferences(condition, visitFree);
}

/** Visits each reference whose root is not a `for` variable in scope. */
export function visitReferences(expression: Expression, visit: (reference: NameReference) => void): void {
  const { kind } = expression;
  if (kind === 'literal') return;
  if (kind === 'for') return visitReferencesOfLoop(expression, visit);
  if (kind === 'reference') visit(expression);
  visitChildren(expression, visitReferences, visit);
}

/** The expressions that contain `range`, outermost first. */
export function ancestry(root: Expression, range: Range): Expression[] {
  const path = [];
  for (let node: Expression | undefined = root; node; node = childrenOf(node).find((child) => within(range, child))) {
    path.push(node);
  }
  return path;
}

/** The attribute name or literal index that a step selects; undefined for a splat or a computed index. */
export function stepKey(step: Step | undefined): string | number | undefined {
  if (step?.kind === 'attribute') return step.name;
  const key = step?.kind === 'index' && step.key.kind === 'literal' ? step.key.value : undefined;
  return typeof key === 'string' || typeof key === 'number' ? key : undefined;
}

/** The parts of a `for` that may read its variables. */
export const loopBody = ({ key, value, condition }: For): Expression[] =>
  [key, value, condition].filter((part) => part !== undefined);
