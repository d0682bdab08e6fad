// A local value is evaluated even when the block that it was lifted from has no instance.
import { stepKey, type Declaration, type Expression, type Module, type NameReference } from '../../../parser/index.js';
import { fixedKeys } from '../../compare/index.js';
import { repetitionArgument, unwrap } from '../../editing/index.js';
import type { Knot } from '../proposal.js';
import type { Editable } from '../editable.js';

/** The variable or local value that a reference reads as a whole. */
function readWhole(module: Module, { root, steps }: NameReference): Declaration | undefined {
  return steps.length === 1 ? module.declarations.get(`${root}.${stepKey(steps[0]) ?? ''}`) : undefined;
}

function isNeverNull(module: Module, written: Expression): boolean {
  const expression = unwrap(written);
  if (expression.kind === 'literal') return expression.value !== null;
  if (expression.kind !== 'reference') return expression.kind === 'template' && expression.parts.length > 1;
  if (expression.root === 'path' || expression.root === 'terraform') return true;
  const declared = readWhole(module, expression);
  // A local value that is not declared yet is one that this hoist has lifted.
  if (!declared) return expression.root === 'local' && expression.steps.length === 1;
  const { value, block } = declared;
  if (value) return value.value.kind !== 'reference' && isNeverNull(module, value.value);
  const nullable = block?.attributes.get('nullable')?.value;
  return nullable?.kind === 'literal' && nullable.value === false;
}

function mayFail(module: Module, written: Expression): boolean {
  const expression = unwrap(written);
  const anyFails = (parts: readonly Expression[]): boolean => parts.some((part) => mayFail(module, part));
  switch (expression.kind) {
    case 'literal':
      return false;
    case 'reference':
      return expression.steps.length > 1 && !isLookedUp(expression);
    case 'template':
      return expression.parts.some((part) => !isLookedUp(part) && !isNeverNull(module, part));
    case 'tuple':
      return anyFails(expression.items);
    case 'object':
      return anyFails(expression.items.flatMap(({ key, value }) => [key, value]));
    default:
      return true;
  }
}

/** One attribute of a single data source, such as the account's id. */
const isLookedUp = (part: Expression): boolean =>
  part.kind === 'reference' && part.root === 'data' && part.steps.length === 3;

/** Whether code for one of the target's values must be evaluated only for the instances that there are. */
export function needsInstance(
  { knot, reader: { module } }: { readonly knot: Knot; readonly reader: Editable },
  { block }: Declaration,
  code: Expression | undefined,
): boolean {
  const repetition = repetitionArgument(block);
  if (!repetition || (code && !mayFail(module, code))) return false;
  const fixed = fixedKeys(knot.run.given.runtime, module, repetition);
  return fixed?.kind !== 'listed' || !fixed.keys.length;
}
