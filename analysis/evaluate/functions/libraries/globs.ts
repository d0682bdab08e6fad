// Terraform matches a pattern one folder at a time. RE2 matches each name, so no pattern can take long.
import { RE2JS } from 're2js';
import type { NamePattern } from '../../runtime.js';
import { charge, type CallContext } from '../signature.js';
import { compile, costOfSearch } from './patterns.js';

const ANY_FOLDERS = '**';
const WILDCARD = /[*?[{\\]/;
const TOKEN = /\\.|\[(?:\\.|[^\]\\])+\]|./gsu;

/** Terraform ends a group at its first `}`, with results that no one means. */
export const hasNestedBraces = (pattern: string): boolean => /\{[^{}]*\{/.test(pattern);

/** The pattern's leading folders, which need no search, and the rest of its parts. */
export function splitGlob(pattern: string): { readonly start: string; readonly parts: readonly string[] } {
  const parts: string[] = [];
  for (const part of pattern.split('/')) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  const at = parts.findIndex((part, i) => WILDCARD.test(part) || i === parts.length - 1);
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

export function patternOf(parts: readonly string[], context: CallContext): NamePattern {
  const regexes = parts.map((part) => (part === ANY_FOLDERS ? undefined : compile(toRegex(part), context)));
  const last = parts.length - 1;
  const fits = (at: number, name: string): boolean => {
    const regex = regexes[at];
    charge(context, 1 + (regex ? costOfSearch(regex, name.length) : 0));
    return !regex || regex.matches(name);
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
