import { nodeIdsOf } from '../graph/index.js';
import { stripLogDecoration } from '../source/index.js';

const HEADING = /(?:Error:\s*|\*\s+|^\s*)Cycle:/;
const JSON_SUMMARY = /"summary"\s*:\s*("Cycle:(?:[^"\\]|\\.)*")/g;
const KEY = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;
const NAME = String.raw`[\p{L}\p{N}_-]+`;
const MEMBER = new RegExp(String.raw`^(?:\[root\] ?)?(${NAME}(?:\.${NAME}|${KEY})+)\s*(?:\(([^()]*)\))?$`, 'u');
/** Terminals are at least this wide, so a shorter line was not broken by one. */
const NARROWEST_TERMINAL = 40;

export function looksLikeCycleError(text: string): boolean {
  return text.includes('Cycle:') && parseCycleErrors(text).length > 0;
}

/** Splits on commas outside parentheses, brackets and quotes. */
function splitMembers(list: string): string[] {
  return (list.match(/(?:"(?:[^"\\]|\\.)*"|\([^()]*\)|[^,])+/g) ?? []).map((member) => member.trim());
}

/** The member as Terraform printed it, with any space that wrapping lost put back. */
function restoreMember(text: string): string | undefined {
  const [, address, suffix] = MEMBER.exec(text) ?? [];
  if (!suffix) return address;
  const words = suffix
    .replace(/,\s*/, ', ')
    .replace(/^(destroy|prepare|clean)(?=\w)/, '$1 ')
    .replace(/(deposed|up)(?=\w)/, '$1 ');
  return `${address} (${words})`;
}

/** Whether `line` carries on a list that a terminal or a log viewer broke after `previous`. */
function continues(list: string, previous: string, line: string, width: number): boolean {
  if (!line.trim() || HEADING.test(line)) return false;
  if (list.trimEnd().endsWith(',') || !restoreMember(splitMembers(list).at(-1) ?? '')) return true;
  if (/^\s*[,(]/.test(line)) return true;
  const filledTheLine = previous.length >= Math.max(NARROWEST_TERMINAL, width - 1);
  return (
    filledTheLine &&
    !list.endsWith(')') &&
    !/^\s/.test(line) &&
    splitMembers(list + line)
      .slice(0, splitMembers(list).length)
      .every((member, i, all) => restoreMember(member) ?? (i === all.length - 1 && !/\s[^(]/.test(member)))
  );
}

/** The members of the error whose heading is at `lines[at]`. */
function readList(lines: readonly string[], at: number): string[] {
  const heading = lines[at] ?? '';
  const headingStart = heading.search(HEADING);
  // A job name, a quotation mark or the box stands before the heading, and may stand before each later line too.
  const margin = heading.slice(0, headingStart).trimEnd();
  const unboxed = (line = ''): string =>
    (margin && line.startsWith(margin) ? line.slice(margin.length) : line).replace(
      /^\s*(?:[│|╵╷]|â”‚|â•µ|Γöé|Γò╡)/,
      '',
    );
  let list = heading.slice(headingStart).replace(HEADING, '').trimStart();
  if (!list) {
    const members = [];
    for (let member; (member = restoreMember(unboxed(lines[++at]).trim().replace(/,$/, '')));) members.push(member);
    return members;
  }
  for (let next = at + 1; next < lines.length; next++) {
    const line = unboxed(lines[next]);
    const lastMember = list.slice(Math.max(0, list.lastIndexOf(', ', list.length - 400) + 1));
    if (!continues(lastMember, lines[next - 1] ?? '', line, heading.length)) break;
    list += line;
  }
  return splitMembers(list).flatMap((member) => restoreMember(member) ?? []);
}

function summariesInJson(text: string): string[] {
  return [...text.matchAll(JSON_SUMMARY)].flatMap(([, quoted = '']) =>
    quoted
      .slice(1, -1)
      .replace(/\\(u[\da-f]{4}|.)/gi, (_, escape: string) =>
        escape === 'n' ? '\n' : escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : escape,
      )
      .split('\n')
      .concat(''),
  );
}

/** The node ids of each strong component that the text names. Their order says nothing about edges. */
export function parseCycleErrors(text: string): string[][] {
  const summaries = summariesInJson(text);
  const lines = summaries.length ? summaries : stripLogDecoration(text.replaceAll('\u00A0', ' '));
  const components = new Map<string, string[]>();
  lines.forEach((line, at) => {
    const members = HEADING.test(line) ? [...new Set(nodeIdsOf(readList(lines, at)).values())] : [];
    if (members.length) components.set(members.toSorted().join(), members);
  });
  return [...components.values()];
}
