// A backend's settings, from a value and from a block.
import {
  constantText,
  textOf,
  type Block,
  type Body,
  type Expression,
  type Module,
  type VariableText,
} from '../../../parser/index.js';
import { isNullLiteral } from '../../editing/index.js';
import { isNull, isSensitive, stringOf, type Value } from '../../evaluate/index.js';
import type { Told } from './identity.js';

export function namesIn(value: Value | undefined): string[] {
  return value?.kind === 'mapping' && !isSensitive(value) ? [...value.fields.keys()] : [];
}

export function settingIn(value: Value | undefined, [name, ...rest]: readonly string[]): Told {
  if (!value || isNull(value)) return undefined;
  if (name === undefined) return stringOf(value) ?? null;
  // A nested block is written as an object, or as a list of one.
  if (value.kind === 'list' && value.items.length === 1) return settingIn(value.items[0], [name, ...rest]);
  if (value.kind !== 'mapping') return null;
  return settingIn(value.fields.get(name) ?? value.rest?.sample, rest);
}

/** OpenTofu allows variables and local values here. */
export function settingInBlock(module: Module, given: VariableText, block: Block, path: readonly string[]): Told {
  const inExpression = (expression: Expression | undefined, [name, ...rest]: readonly string[]): Told => {
    if (!expression || isNullLiteral(expression)) return undefined;
    if (name === undefined) return constantText(module, expression, given) ?? null;
    if (expression.kind !== 'object') return null;
    return inExpression(expression.items.findLast(({ key }) => textOf(key) === name)?.value, rest);
  };
  const inBody = ({ attributes, blocks }: Body, [name = '', ...rest]: readonly string[]): Told => {
    const inner = blocks.find(({ type }) => type === name);
    return inner ? inBody(inner, rest) : inExpression(attributes.get(name)?.value, rest);
  };
  return inBody(block, path);
}
