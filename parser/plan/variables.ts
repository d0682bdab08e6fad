// A plan's variables are compared here with what a run without flags would get. Only their names leave.
import type { Expression } from '../hcl/index.js';
import { jsonFields, type Files } from '../source/index.js';
import { createModuleLoader, readVariableValues, textOf } from '../terraform/index.js';

/** Stands for the value of an ephemeral variable, which was given and is not in the plan. */
export const NOT_RECORDED = Symbol('not recorded');

const NOT_A_CONSTANT = Symbol('not a constant');

/** A constant as JSON has it. */
export function dataOf(expression: Expression): unknown {
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'tuple':
      return expression.items.map(dataOf);
    case 'object':
      return Object.fromEntries(expression.items.map(({ key, value }) => [String(dataOf(key)), dataOf(value)]));
    case 'unary': {
      const operand = dataOf(expression.operand);
      return expression.operator === '-' && typeof operand === 'number' ? -operand : NOT_A_CONSTANT;
    }
    default:
      return textOf(expression) ?? NOT_A_CONSTANT;
  }
}

function isSameData(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const [left, right] = [jsonFields(a), jsonFields(b)];
  const names = Object.keys(left);
  if (Array.isArray(a) !== Array.isArray(b) || names.length !== Object.keys(right).length) return false;
  return names.every((name) => isSameData(left[name], right[name]));
}

/**
 * The variables that a run without flags would not get as the plan had them. `automaticFiles` are the variable files
 * that Terraform loads by itself, by name.
 */
export function variablesToGive(
  planned: ReadonlyMap<string, unknown>,
  defaults: ReadonlyMap<string, unknown>,
  automaticFiles: Files = new Map(),
): string[] {
  const { values } = readVariableValues(createModuleLoader(automaticFiles), undefined);
  const isAtHand = (name: string, value: unknown): boolean => {
    const inFile = values.get(name)?.value;
    if (inFile) return value === NOT_RECORDED || isSameData(dataOf(inFile), value);
    return defaults.has(name) && isSameData(defaults.get(name), value);
  };
  return [...planned].flatMap(([name, value]) => (isAtHand(name, value) ? [] : [name])).sort();
}
