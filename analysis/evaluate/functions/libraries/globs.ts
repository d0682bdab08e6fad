// Terraform matches a pattern one folder at a time. RE2 matches each name, so no pattern can take long.
import { RE2JS } from 're2js';
import type { NamePattern } from '../../runtime.js';
import { charge, type CallContext } from '../signature.js';
import { compile, costOfSearch } from './patterns.js';

const ANY_FOLDERS = '**';
const WILDCARD = /[*?[{\\]/;
const TOKEN = /\\.|\[(?:\\.|[^\]\\])+\]|./gsu;

export const hasWildcard = (path: string): boolean => WILDCARD.test(path);

/** Terraform ends a group at its first `}`, with results that no one means. */
export const hasNestedBraces = (pattern: string): boolean => /\{[^{}]*\{/.test(pattern);

/** The pattern's leading folders, which need no search, and the rest of its parts. */
export function splitGlob(pattern: string): { readonly start: string; readonly parts: readonly string[] } {
  const parts: string[] = [];
  for (const part of pattern.split('/')) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    // Terraform matches the part after `**` against one name.
    else if (part === ANY_FOLDERS && parts.at(-1) === ANY_FOLDERS) parts.push('*');
    else if (part && part !== '.') parts.push(part);
  }
  const at = parts.findIndex((part, i) => hasWildcard(part) || i === parts.length - 1);
  return { start: parts.slice(0, at).join('/'), parts: parts.slice(at) };
}

const literal = (token: string): string => RE2JS.quote(token.replace(/^\\(?=.)/s, ''));

/** Only `^` negates it. */
function characterClass(token: string): string {
  const members = token.slice(1, -1).match(/\\.|./gsu) ?? [];
  const isSign = (member: string, i: number): boolean => member === '-' || (member === '^' && i === 0);
  const quoted = (member: string): string => (member === '\\-' ? member : literal(member));
  return `[${members.map((member, i) => (isSign(member, i) ? member : quoted(member))).join('')}]`;
}

/** An unclosed `[` or `{` stays unclosed, and so is an error here too. */
function toRegex(part: string): string {
  let isInBraces = false;
  const translate = (token: string): string => {
    if (token === '*') return '.*';
    if (token === '?') return '.';
    if (token.startsWith('[')) return token === '[' ? '(' : characterClass(token);
    if (token === ',' && isInBraces) return '|';
    if (token !== (isInBraces ? '}' : '{')) return literal(token);
    isInBraces = !isInBraces;
    return isInBraces ? '(?:' : ')';
  };
  return `(?s)${part.replace(TOKEN, translate)}`;
}

/** Most names differ from a part in its plain start or end, which is far cheaper to see than a search. */
function matcherOf(part: string, context: CallContext): (name: string) => boolean {
  if (part === ANY_FOLDERS) return () => true;
  const regex = compile(toRegex(part), context);
  const plain = part.split(/[*?[\]{}\\]/);
  const [start, end] = [plain[0] ?? '', plain.at(-1) ?? ''];
  return (name) => {
    if (!name.startsWith(start) || !name.endsWith(end)) return false;
    charge(context, costOfSearch(regex, name.length));
    return regex.matches(name);
  };
}

export function patternOf(parts: readonly string[], context: CallContext): NamePattern {
  const matchers = parts.map((part) => matcherOf(part, context));
  const last = parts.length - 1;
  const fits = (at: number, name: string): boolean => {
    charge(context, 1);
    return matchers[at]?.(name) ?? false;
  };
  /** `reached` has the parts that a name in this folder may stand for. */
  const patternAt = (reached: Set<number>): NamePattern => {
    for (const at of reached) if (parts[at] === ANY_FOLDERS && at < last) reached.add(at + 1);
    return {
      matches: (name) => reached.has(last) && fits(last, name),
      below(name) {
        const inner = new Set<number>();
        for (const at of reached) {
          const next = parts[at] === ANY_FOLDERS ? at : at + 1;
          if (next <= last && fits(at, name)) inner.add(next);
        }
        return inner.size ? patternAt(inner) : undefined;
      },
    };
  };
  return patternAt(new Set([0]));
}
