import { within, type Range } from '../source/index.js';
import type { Expression, For, NameReference, Step } from './syntax.js';

/** Calls `visit` on each direct child, in source order. */
function visitChildren(expression: Expression, visit: (child: Expression) => void): void {
  switch (expression.kind) {
    case 'literal':
      return;
    case 'access':
    case 'reference':
      if (expression.kind === 'access') visit(expression.source);
      for (const step of expression.steps) if (step.kind === 'index') visit(step.key);
      return;
    case 'template':
      return expression.parts.forEach(visit);
    case 'call':
      return expression.args.forEach(visit);
    case 'tuple':
      return expression.items.forEach(visit);
    case 'object':
      for (const { key, value } of expression.items) {
        visit(key);
        visit(value);
      }
      return;
    case 'for':
      visit(expression.collection);
      if (expression.key) visit(expression.key);
      visit(expression.value);
      return expression.condition && visit(expression.condition);
    case 'conditional':
      visit(expression.condition);
      visit(expression.whenTrue);
      return visit(expression.whenFalse);
    case 'operation':
      visit(expression.first);
      return expression.rest.forEach(({ operand }) => visit(operand));
    case 'unary':
      return visit(expression.operand);
    case 'parentheses':
      return visit(expression.inner);
  }
}

export function childrenOf(expression: Expression): Expression[] {
  const children: Expression[] = [];
  visitChildren(expression, (child) => children.push(child));
  return children;
}

/** Visits the expression and everything in it, parents first. */
export function visitExpressions(expression: Expression, visit: (expression: Expression) => void): void {
  const walk = (node: Expression): void => {
    visit(node);
    visitChildren(node, walk);
  };
  walk(expression);
}

function visitReferencesOfLoop(loop: For, visit: (reference: NameReference) => void): void {
  const visitFree = (reference: NameReference): void => {
    if (reference.root !== loop.keyName && reference.root !== loop.valueName) visit(reference);
  };
  visitChildren(loop, (child) => visitReferences(child, child === loop.collection ? visit : visitFree));
}

/** Visits each reference whose root is not a `for` variable in scope. */
export function visitReferences(expression: Expression, visit: (reference: NameReference) => void): void {
  const walk = (node: Expression): void => {
    if (node.kind === 'literal') return;
    if (node.kind === 'reference') visit(node);
    if (node.kind === 'for') visitReferencesOfLoop(node, visit);
    else visitChildren(node, walk);
  };
  walk(expression);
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
