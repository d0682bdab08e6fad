// A variable that both roots declare alike may still have another value in each.
import {
  readVariableValues,
  textOf,
  type Declaration,
  type Expression,
  type VariableValues,
} from '../../../../parser/index.js';
import { lineOf, refuse, type RootMove } from '../../../editing/index.js';
import type { Original } from '../../other-roots.js';

/** One form for a constant in HCL and in JSON, and for `1` and `"1"`. Undefined for anything else. */
function constantOf(expression: Expression | undefined): string | undefined {
  const joined = (parts: (string | undefined)[]): string | undefined =>
    parts.includes(undefined) ? undefined : JSON.stringify(parts);
  if (expression?.kind === 'literal') return String(expression.value);
  if (expression?.kind === 'tuple') return joined(expression.items.map(constantOf));
  if (expression?.kind !== 'object') return textOf(expression);
  return joined(expression.items.map(({ key, value }) => joined([textOf(key), constantOf(value)])).sort());
}

function valueIn({ values }: VariableValues, { name, block }: Declaration): string | undefined {
  return constantOf((values.get(name) ?? block.attributes.get('default'))?.value);
}

/** No value is ever named. */
export function checkSharedVariables({ configuration, run }: Original, { existing, shared }: RootMove): void {
  if (!existing) return;
  const { loader, root } = configuration;
  const ours = readVariableValues(loader, root.module, run.given.variables);
  const theirs = readVariableValues(loader, existing.module);
  for (const variable of [...shared].filter(({ kind }) => kind === 'variable')) {
    const [here, there] = [valueIn(ours, variable), valueIn(theirs, variable)];
    if (here !== undefined && there !== undefined && here !== there)
      refuse(
        `\`${variable.address}\` has another value in \`${existing.folder}\`. Rename one of them first`,
        lineOf(variable),
      );
  }
}
