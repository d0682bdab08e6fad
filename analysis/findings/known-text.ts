import { spanOf, stepKey, type Declared, type Expression, type Files } from '../../parser/index.js';
import { soleReference, sourceText, stepsAfter, unwrap } from '../editing/index.js';
import { isSensitive } from '../evaluate/index.js';
import { WRITTEN_ARGUMENT } from '../knowledge/index.js';
import { valuesOf } from '../predict/index.js';
import type { RuleContext } from './rule.js';

const DEEPEST = 4;

export interface PartlyKnown {
  readonly text: string;
  readonly isSensitive: boolean;
}

/** What a reference only repeats: a local value, or the path that a block is told to write. */
function definitionOf({ scope, declaration }: Declared, expression: Expression): [Declared, Expression] | undefined {
  const reference = soleReference(declaration, expression);
  const named = reference && scope.module?.declarations.get(reference.target);
  if (!named) return undefined;
  const last = stepsAfter(reference).at(-1);
  const argument = WRITTEN_ARGUMENT.get(named.type);
  const path = argument && stepKey(last) === argument ? named.block.attributes.get(argument) : undefined;
  const written = last ? path : named.value;
  return written && [{ scope, declaration: named }, written.value];
}

/** A string as far as it is known, for one instance. The rest stays as `${code}`, so equal code gives equal text. */
export function partlyKnown(
  context: RuleContext,
  owner: Declared,
  written: Expression,
  instance: number,
  depth = 0,
): PartlyKnown {
  const expression = unwrap(written);
  const values = valuesOf(context.firstApply, owner, expression);
  const value = values[instance] ?? values[0];
  if (value?.kind === 'constant' && value.value !== null)
    return { text: String(value.value), isSensitive: isSensitive(value) };
  if (expression.kind === 'template') {
    const parts = expression.parts.map((part) => partlyKnown(context, owner, part, instance, depth));
    return { text: parts.map(({ text }) => text).join(''), isSensitive: parts.some((part) => part.isSensitive) };
  }
  if (expression.kind === 'call' && expression.name === 'abspath' && expression.args[0])
    return partlyKnown(context, owner, expression.args[0], instance, depth);
  const definition = depth < DEEPEST ? definitionOf(owner, expression) : undefined;
  if (definition) return partlyKnown(context, ...definition, instance, depth + 1);
  const code = sourceText(context.configuration.files, spanOf(owner.declaration.span.file, expression));
  const text = code === 'path.cwd' ? '.' : `\${${(owner.scope.prefix + code).replace(/[^\w.]/g, '_')}}`;
  return { text, isSensitive: /\bsensitive\s*\(/.test(code) };
}

/** A path as it is spelt, through local values. Two that are equal are so for every value of the variables. */
export function spellingOf(files: Files, owner: Declared, written: Expression, depth = 0): string {
  const expression = unwrap(written);
  if (expression.kind === 'literal') return String(expression.value);
  if (expression.kind === 'template')
    return expression.parts.map((part) => spellingOf(files, owner, part, depth)).join('');
  const definition = depth < DEEPEST ? definitionOf(owner, expression) : undefined;
  if (definition) return spellingOf(files, ...definition, depth + 1);
  const code = sourceText(files, spanOf(owner.declaration.span.file, expression));
  const isRoot = /^path\.(root|cwd)$/.test(code) || (code === 'path.module' && !owner.scope.caller);
  return isRoot ? '.' : `\${${code}}`;
}
