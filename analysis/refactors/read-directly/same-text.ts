import { readsInstance, spanOf, type Configuration, type Declared, type Expression } from '../../../parser/index.js';
import { repetitionArgument, sourceText } from '../../editing/index.js';

export function repetitionText({ files }: Configuration, { declaration: { block } }: Declared): string {
  const repetition = repetitionArgument(block);
  return repetition ? `${repetition.name} ${sourceText(files, spanOf(block.file, repetition.value))}` : '';
}

/** Whether two expressions surely have the same values: equal code in one module, and any `each` over the same keys. */
export function isSameCode(
  configuration: Configuration,
  [a, first]: readonly [Declared, Expression],
  [b, second]: readonly [Declared, Expression],
): boolean {
  const codeOf = ({ declaration }: Declared, expression: Expression): string =>
    sourceText(configuration.files, spanOf(declaration.span.file, expression));
  if (a.scope !== b.scope || codeOf(a, first) !== codeOf(b, second)) return false;
  return !readsInstance(first) || repetitionText(configuration, a) === repetitionText(configuration, b);
}
