import {
  headerSpan,
  spanOf,
  type Attribute,
  type Block,
  type Body,
  type Expression,
  type Span,
} from '../../../parser/index.js';
import { fieldsOf, isNull, itemsOf, OPAQUE, stringOf, type Value } from '../../evaluate/index.js';
import type { Section, Setting, UnitFile } from './model.js';

export const blocksOf = ({ blocks }: Body, type: string): Block[] => blocks.filter((block) => block.type === type);

export const localsOf = (file: Body): Map<string, Attribute> =>
  new Map(blocksOf(file, 'locals').flatMap(({ attributes }) => [...attributes]));

export function settingOf(file: UnitFile, body: Body, name: string): Setting | undefined {
  const attribute = body.attributes.get(name);
  if (!attribute) return undefined;
  const evaluate = (part: Expression): Value => file.evaluate({ ...attribute, value: part });
  const value = evaluate(attribute.value);
  return isNull(value)
    ? undefined
    : { value, span: spanOf(attribute.file, attribute), expression: attribute.value, evaluate };
}

export function blockSection(file: UnitFile, block: Block): Section {
  return { span: headerSpan(block), get: (name) => settingOf(file, block, name) };
}

/** The members of an object of which each is listed. */
export function knownFields(value: Value): ReadonlyMap<string, Value> | undefined {
  return value.kind === 'mapping' && !value.rest ? fieldsOf(value) : undefined;
}

export function objectSection(object: Value, span: Span): Section {
  const fields = knownFields(object);
  const get = (name: string): Setting | undefined => {
    const value = fields ? fields.get(name) : OPAQUE;
    return value && !isNull(value) ? { value, span, evaluate: () => OPAQUE } : undefined;
  };
  return { span, get };
}

/** An argument of `above` hides the same one of `below`. */
export function overlaid(below: Section, above: Section): Section {
  return { span: above.span, get: (name) => above.get(name) ?? below.get(name) };
}

/** The entries whose key an earlier one has. One without a key is not known to. */
export function repeatsIn<T>(entries: readonly (readonly [string, T])[]): (readonly [string, T])[] {
  const firstOf = new Map(entries.toReversed().map((entry) => [entry[0], entry]));
  return entries.filter((entry) => entry[0] !== '' && firstOf.get(entry[0]) !== entry);
}

export const textIn = (section: Section, name: string): string | undefined => stringOf(section.get(name)?.value);

/** A list's items. One whose length cannot be told has a single item, which cannot be told either. */
export function itemsIn(setting: Setting | undefined): Setting[] {
  if (!setting) return [];
  const { value, expression } = setting;
  if (value.kind !== 'list') return [{ ...setting, value: OPAQUE, expression: undefined }];
  const written = expression?.kind === 'tuple' ? expression.items : [];
  return itemsOf(value).map((item, i) => ({ ...setting, value: item, expression: written[i] }));
}

/** A text in pieces, with undefined for each that only Terragrunt can work out. */
export function piecesOf({ value, expression, evaluate }: Setting): (string | undefined)[] {
  const whole = stringOf(value);
  if (whole !== undefined || expression?.kind !== 'template') return [whole];
  return expression.parts.map((part) => stringOf(evaluate(part)));
}

/** The items of a list as texts, each undefined where it cannot be told. */
export const textsIn = (setting: Setting | undefined): (string | undefined)[] =>
  itemsIn(setting).map(({ value }) => stringOf(value));
