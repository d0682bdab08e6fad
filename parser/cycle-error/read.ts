import { INSTANCE_KEY, nodeIdsOf } from '../address/index.js';
import { distinct, stripLogDecoration, unquotedField } from '../source/index.js';

const HEADING = /(?:Error:\s*|\*\s+|^\s*)Cycle:/;
/** The value of a field in a JSON or logfmt line. */
const QUOTED_FIELD = /(?<=[\w"][:=] ?)"[^"\\\n]*(?:\\.[^"\\\n]*){0,100000}"(?=[\s,}]|$)/g;
const NAME = String.raw`[\p{L}\p{N}_-]+`;
const MEMBER = new RegExp(
  String.raw`^(?:\[root\] ?)?(${NAME}(?:\.${NAME}|${INSTANCE_KEY})+)\s*(?:\(([^()]*)\))?$`,
  'u',
);
/** Its bounds keep a quote that is never closed from being searched to the end of the text. */
const UP_TO_COMMA = /(?:(?<!\\)"(?:[^"\\]|\\.){0,1000}"|\([^()]{0,200}\)|[^,]){1,5000}/g;
/** Terminals are at least this wide, so a shorter line was not broken by one. */
const NARROWEST_TERMINAL = 40;
const isUsualWidth = (width: number): boolean => width % 10 === 0 || width === 72 || width === 78 || width === 132;

export function looksLikeCycleError(text: string): boolean {
  return text.includes('Cycle:') && parseCycleErrors(text).length > 0;
}

/** Splits on commas outside parentheses, brackets and quotes. */
function splitMembers(list: string): string[] {
  return (list.match(UP_TO_COMMA) ?? []).map((member) => member.trim());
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
  if (!/^\s*[\p{L}\p{N}_.,/"()[\]-]/u.test(line) || HEADING.test(line)) return false;
  const members = splitMembers(list);
  if (list.trimEnd().endsWith(',') || !restoreMember(members.at(-1) ?? '') || /^\s*[,(]/.test(line)) return true;
  // The last member looks whole, so only a break in the middle of its name is left.
  const filledTheLine = previous.length >= Math.max(NARROWEST_TERMINAL, width - 1);
  const joined = splitMembers(list + line)[members.length - 1] ?? '';
  const isLoneWord = /^[\p{L}\p{N}_-]+\.*\s*$/u.test(line);
  const isStillAnAddress = !/\s[^(]/.test(joined) || !!restoreMember(joined);
  return (
    filledTheLine &&
    !list.endsWith(')') &&
    !/^\s/.test(line) &&
    isStillAnAddress &&
    (!isLoneWord || isUsualWidth(previous.length))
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
  // A chat tool may put the whole box on one line, or the list between backticks.
  return splitMembers(list).flatMap((member) => restoreMember(member.replace(/[\s│╵`]+$/, '')) ?? []);
}

/** Puts a message that a log has quoted or escaped on lines of its own. */
function unquoteMessages(text: string): string {
  return text
    .replace(QUOTED_FIELD, (field) => (field.includes('Cycle:') ? `\n${unquotedField(field)}\n\n` : field))
    .replace(/(%0D)?%0A/g, '\n');
}

/** The node ids of each strong component that the text names. Their order says nothing about edges. */
export function parseCycleErrors(text: string): string[][] {
  const lines = stripLogDecoration(unquoteMessages(text.replaceAll('\u00A0', ' '))).map((line) => line.trimEnd());
  const components = new Map<string, string[]>();
  lines.forEach((line, at) => {
    const members = HEADING.test(line) ? distinct(nodeIdsOf(readList(lines, at)).values()) : [];
    if (members.length) components.set(members.toSorted().join(), members);
  });
  return [...components.values()];
}
