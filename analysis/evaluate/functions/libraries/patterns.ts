// RE2 is Terraform's own dialect, and takes linear time whatever the pattern.
import { RE2JS } from 're2js';
import { list } from '../../containers.js';
import { constant } from '../../value.js';
import { fixed, text, type FunctionTable, type Result } from '../signature.js';
import { isPattern, replaceText } from '../text.js';

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then each group. */
  readonly groups: readonly (string | null)[];
}

function matchesOf(pattern: RE2JS, string: string): Match[] {
  const matcher = pattern.matcher(string);
  const matches: Match[] = [];
  while (matcher.find()) {
    const [start, end] = [matcher.start(), matcher.end()];
    // Go skips an empty match that touches the one before.
    if (start === end && matches.at(-1)?.end === start) continue;
    matches.push({ start, end, groups: Array.from({ length: pattern.groupCount() + 1 }, (_, i) => matcher.group(i)) });
  }
  return matches;
}

const namesOf = (pattern: RE2JS): Map<string, number> => new Map(Object.entries<number>(pattern.namedGroups()));

function findAll(source: string, string: string): Result[] | undefined {
  const pattern = RE2JS.compile(source);
  const names = namesOf(pattern);
  if (names.size && names.size < pattern.groupCount()) return undefined;
  return matchesOf(pattern, string).map(({ groups }) => {
    if (names.size) return new Map([...names].map(([name, at]) => [name, groups[at]]));
    return groups.length > 1 ? list(groups.slice(1).map(constant), 'tuple') : groups[0];
  });
}

function replace(string: string, search: string, replacement: string): Result {
  if (!isPattern(search)) return replaceText(string, search, replacement);
  const pattern = RE2JS.compile(search.slice(1, -1));
  const names = namesOf(pattern);
  let [result, position] = ['', 0];
  for (const { start, end, groups } of matchesOf(pattern, string)) {
    const expand = (whole: string, braced?: string, bare?: string): string => {
      const name = braced ?? bare ?? '';
      return whole === '$$' ? '$' : (groups[names.get(name) ?? Number(name)] ?? '');
    };
    result += string.slice(position, start) + replacement.replace(/\$(?:\$|\{(\w+)\}|(\w+))/g, expand);
    position = end;
  }
  return result + string.slice(position);
}

export const FUNCTIONS: FunctionTable = {
  regex: fixed([text, text], (source, string) => findAll(source, string)?.[0]),
  regexall: fixed([text, text], findAll),
  replace: fixed([text, text, text], replace),
};
