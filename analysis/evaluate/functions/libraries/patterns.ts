// RE2 is Terraform's own dialect, and one search takes linear time whatever the pattern.
import { RE2JS } from 're2js';
import { costOfText } from '../../budget.js';
import { list } from '../../containers.js';
import { derivedFrom } from '../../doubts.js';
import { STRING, typed } from '../../typing.js';
import { constant, type Value } from '../../value.js';
import { charge, fixedWithContext, text, type CallContext, type FunctionTable, type Result } from '../signature.js';
import { isPattern, replaceText } from '../text.js';
import { costOfCompiling } from './pattern-cost.js';

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then each group. */
  readonly groups: readonly (string | null)[];
}

const LONGEST_PATTERN = 4000;
/** This many steps of a search cost as much as one expression. */
const STEPS_PER_UNIT = 16;

export function compile(source: string, context: CallContext): RE2JS {
  if (source.length > LONGEST_PATTERN) throw new RangeError('the pattern is too long');
  const { meter } = context.environment.surroundings;
  meter.patterns ??= new Map();
  const known = meter.patterns.get(source);
  if (known instanceof RE2JS) return known;
  charge(context, costOfCompiling(source));
  const pattern = RE2JS.compile(source);
  meter.patterns.set(source, pattern);
  return pattern;
}

export const costOfSearch = (pattern: RE2JS, length: number): number =>
  (length * pattern.programSize()) / STEPS_PER_UNIT;

/** As in `a*b|a`, where each search may read to the end before it settles for a short match. */
const mayReadAhead = (source: string): boolean => /[*+{]/.test(source) && /[|(]/.test(source);

function matchesOf(pattern: RE2JS, string: string, context: CallContext, most = Infinity): Match[] {
  const costFrom = (position: number): number => costOfSearch(pattern, string.length - position);
  const rereads = mayReadAhead(pattern.pattern());
  charge(context, costFrom(0));
  const matcher = pattern.matcher(string);
  const matches: Match[] = [];
  while (matches.length < most && matcher.find()) {
    charge(context, 1 + pattern.groupCount() + (rereads ? costFrom(matcher.end()) : 0));
    const [start, end] = [matcher.start(), matcher.end()];
    // Go skips an empty match that touches the one before.
    if (start === end && matches.at(-1)?.end === start) continue;
    matches.push({ start, end, groups: Array.from({ length: pattern.groupCount() + 1 }, (_, i) => matcher.group(i)) });
  }
  return matches;
}

const namesOf = (pattern: RE2JS): Map<string, number> => new Map(Object.entries<number>(pattern.namedGroups()));

function findAll(context: CallContext, source: string, string: string, most?: number): Result[] | undefined {
  const pattern = compile(source, context);
  const names = namesOf(pattern);
  if (names.size && names.size < pattern.groupCount()) return undefined;
  return matchesOf(pattern, string, context, most).map(({ groups }) => {
    if (names.size) return new Map([...names].map(([name, at]) => [name, groups[at]]));
    return groups.length > 1 ? list(groups.slice(1).map(constant), 'tuple') : groups[0];
  });
}

function replace(context: CallContext, string: string, search: string, replacement: string): Result {
  if (!isPattern(search)) return replaceText(string, search, replacement);
  const pattern = compile(search.slice(1, -1), context);
  const names = namesOf(pattern);
  const references = replacement.split('$').length - 1;
  let [result, position] = ['', 0];
  for (const { start, end, groups } of matchesOf(pattern, string, context)) {
    // Each `$` may stand for the whole match.
    charge(context, references + costOfText(replacement.length + references * (end - start)));
    const expand = (whole: string, braced?: string, bare?: string): string => {
      const name = braced ?? bare ?? '';
      return whole === '$$' ? '$' : (groups[names.get(name) ?? Number(name)] ?? '');
    };
    result += string.slice(position, start) + replacement.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, expand);
    position = end;
  }
  return result + string.slice(position);
}

const findFirst = fixedWithContext([text, text], (context, source, string) => findAll(context, source, string, 1)?.[0]);

/** Without groups the result is a string. With them it is a tuple or an object, whose shape Terraform knows. */
function unknownMatch(args: readonly Value[]): Value | undefined {
  const source = args[0] && text(args[0]);
  return source === undefined || source.includes('(') ? undefined : typed(derivedFrom(args), STRING);
}

export const FUNCTIONS: FunctionTable = {
  regex: (args, context) => findFirst(args, context) ?? unknownMatch(args),
  regexall: fixedWithContext([text, text], findAll),
  replace: fixedWithContext([text, text, text], replace),
};
