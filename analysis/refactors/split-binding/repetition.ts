// Writes the `count` or `for_each` for the loops of a new resource.
import { asOperand, inClause } from '../../editing/index.js';
import { loopVariablesIn, nameOf, spellLoopVariables } from './loop-variables.js';
import type { Loop } from './loops.js';

const asCondition = (code: string): string => (code.includes('?') ? asOperand(code) : code);

function singleRepetition({ form, collection }: Loop): string {
  if (form === 'count') return `count = ${collection}`;
  if (form === 'condition') return `count = ${asCondition(collection)} ? 1 : 0`;
  return `for_each = ${form === 'list' ? `{ for index, item ${inClause(collection)} : index => item }` : collection}`;
}

/** What follows the `for` of one loop among several. */
function headOf({ name, form, collection }: Loop): string {
  const named = (code: string): string => spellLoopVariables(code, nameOf);
  if (form === 'count') return `${name}_key in range(${named(collection)})`;
  if (form === 'condition') return `_ in range(${named(asCondition(collection))} ? 1 : 0)`;
  return `${name}_key, ${name}_value ${named(inClause(collection))}`;
}

/** Several loops multiply into one map, whose keys join theirs. */
function flattened(loops: readonly Loop[], used: ReadonlySet<string>): string {
  const key = loops.filter(({ form }) => form !== 'condition').map(({ name }) => `\${${name}_key}`);
  const keyCode = key.length === 1 ? `tostring(${key.join().slice(2, -1)})` : `"${key.join('/') || 'only'}"`;
  let code = `{\n${[`key = ${keyCode}`, ...[...used].map((name) => `${name} = ${name}`)].join('\n')}\n}`;
  for (const loop of loops.toReversed()) code = `[\nfor ${headOf(loop)} : ${code}\n]`;
  return `for_each = {\nfor entry in flatten(${code}) : entry.key => entry\n}`;
}

/** The `count` or `for_each` line for `loops`, and `lines` with their loop variables spelled to match. */
export function repeat(
  loops: readonly Loop[],
  lines: readonly string[],
): { repetition: string[]; resolve: (code: string) => string } {
  const [only] = loops;
  if (loops.length < 2) {
    const resolve = (code: string): string =>
      spellLoopVariables(code, ({ part }) => (only?.form === 'count' ? 'count.index' : `each.${part}`));
    return { repetition: only ? [singleRepetition(only)] : [], resolve };
  }
  const used = new Set(loopVariablesIn(lines.join('\n')).map(nameOf));
  return {
    repetition: [flattened(loops, used)],
    resolve: (code) => spellLoopVariables(code, (variable) => `each.value.${nameOf(variable)}`),
  };
}
