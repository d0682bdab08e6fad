// One object is written in several ways: by its name, its ARN or its path, or as an input that holds one of these.
import type { Sort } from '../../knowledge/index.js';

/** A variable without a value, or an output of a module without source. */
export const isOneInput = (text: string): boolean => /^«(var|module)\.[^»]*»$/.test(text);

const NAMES_AN_ATTRIBUTE = /^(arn|id|name|url|email|self|link)$/;

/** `var.app_role_arn` and `var.app_role_name` are taken for one object, as are a module's `lambda_arn` and `function_name`. */
function stemOf(input: string, { types }: Sort): string {
  const typeWords: readonly string[] = types.source.match(/[a-z\d]+/g) ?? [];
  if (!typeWords.length) return input;
  const words = input.slice(1, -1).split(/[._]/);
  const isEnding = (word: string): boolean => NAMES_AN_ATTRIBUTE.test(word) || typeWords.includes(word);
  const kept = input.startsWith('«module') ? (input.split('.')[1] ?? '').split('_').length + 1 : 1;
  const last = words.findLastIndex((word, i) => i < kept || !isEnding(word));
  return `«${words.slice(0, last + 1).join('.')}.»`;
}

/** The last part of an ARN, a path or a member, which is where each of them has the object's name. */
export function nameIn(text: string, sort: Sort): string {
  const parts = text.replace(/[/:]\*$/, '').split(/[/:]/);
  const name = (parts.at(-1) ?? '').replace(/@.*/, '');
  return isOneInput(name) ? stemOf(name, sort) : name;
}
