import { childrenOf, type Expression } from '../../parser/index.js';

const CATCHING = ['try', 'can'];

/** The parts whose failure is the failure of the whole. */
function sureChildrenOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'conditional':
      return [expression.condition];
    case 'for':
      return [expression.collection];
    case 'operation':
      return [expression.first];
    case 'call':
      return CATCHING.includes(expression.name) ? [] : childrenOf(expression);
    default:
      return childrenOf(expression);
  }
}

/** The expression, and all in it that is evaluated whatever the values are, with nothing to catch its error. */
export function surePartsOf(expression: Expression): Expression[] {
  return [expression, ...sureChildrenOf(expression).flatMap(surePartsOf)];
}
