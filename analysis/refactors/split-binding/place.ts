// Where inline code stands, and what it comes to there.
import { spanOf, stepKey, type Expression } from '../../../parser/index.js';
import { isNull, type Value } from '../../evaluate/index.js';
import { valuesOf, type Run } from '../../predict/index.js';
import { isNullLiteral, localOf, referencesIn, rewritten, unwrap, variableOf } from '../../editing/index.js';
import { scopesOf, type Editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { standIn } from './loop-variables.js';

/** Where inline code stands: in an owner, and perhaps in a `dynamic` block. */
export interface Place {
  readonly run: Run;
  readonly owner: Editable;
  readonly iterator?: string;
  /** The variable of a `for` that makes the entries. */
  readonly element?: string;
  /** For code that stands outside the owner, in a local value. */
  readonly file?: string;
}

/** The expression's code, with the owner's `each` or `count` and the block's iterator as loop variables. */
export function spell({ run, owner, iterator, element, file }: Place, expression: Expression): string {
  const replacements = referencesIn(expression).flatMap(({ root, start, steps: [step] }) => {
    if (root === element) return [{ start, end: start + root.length, text: standIn(root, 'value') }];
    if (root !== iterator && root !== 'each' && root !== 'count') return [];
    const part = stepKey(step) ?? unfit('the iterator is used whole');
    const text = standIn(root === iterator ? root : 'owner', part === 'value' ? 'value' : 'key');
    return [{ start, end: step?.end ?? start, text }];
  });
  return rewritten(run.configuration.files, spanOf(file ?? owner.declaration.span.file, expression), replacements);
}

/** What the expression comes to in every call of its module. */
export function valuesInEveryCall({ run, owner }: Place, expression: Expression): Value[] {
  const scopes = scopesOf(run.configuration, owner.module);
  return scopes.flatMap((scope) => valuesOf(run, { ...owner, scope }, expression));
}

export function mayBeNull(place: Place, written: Expression): boolean {
  const { run, owner } = place;
  const expression = unwrap(written);
  if (isNullLiteral(expression)) return true;
  if (expression.kind === 'conditional')
    return [expression.whenTrue, expression.whenFalse].some((branch) => mayBeNull(place, branch));
  if (expression.kind === 'call')
    return (
      /^(lookup|try|tolist|toset)$/.test(expression.name) &&
      expression.args.slice(expression.name === 'lookup' ? 2 : 0).some((argument) => mayBeNull(place, argument))
    );
  if (expression.kind !== 'reference') return false;
  const variable = variableOf(owner.module, expression);
  if (variable) return expression.steps.length > 1 || isNullLiteral(variable.block.attributes.get('default')?.value);
  if (expression.root === 'local') {
    const definition = localOf(owner.module, expression)?.value;
    const isChoice =
      definition?.kind === 'conditional' && !referencesIn(definition).some(({ root }) => root === 'local');
    return valuesOf(run, owner, expression).some(isNull) || (isChoice && mayBeNull(place, definition));
  }
  // A member of an iterated object may be an optional attribute.
  return expression.steps.length > 1 && stepKey(expression.steps[0]) === 'value';
}
