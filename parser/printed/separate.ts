import { looksLikeCycleError } from '../cycle-error/index.js';
import { parseHcl, type Block } from '../hcl/index.js';
import { planKindOf } from '../plan-input.js';
import { distinct, outcomeWithinLimits } from '../source/index.js';
import { BLOCK_TYPES, isLog, isReadable, opensBlock } from './is-log.js';
import { readPrinted } from './read.js';
import { hasPrintedLine, mayShowState, OBJECT_HEADING, PRINTED_ID, undecorated } from './signs.js';

const COMMENT = /^[ \t]*(?:#|\/\/).*|^[ \t]*\/\*(?:(?!\n[ \t]*\/\*)[^])*?\*\//gm;
const HEREDOC = /<<-?(\w+)\r?\n[^]*?^[ \t]*\1[ \t\r]*$/gm;
const REFERENCE = /= +(?:var|local|module|data|each|[a-z]+_\w+)\.[a-z_]/;
const BLOCK_TYPE = new RegExp(`^(?:${BLOCK_TYPES})$`);

const hasSignOfValues = (text: string): boolean =>
  hasPrintedLine(text) || looksLikeCycleError(text) || !!planKindOf(text);

const holdsValues = (text: string): boolean => hasSignOfValues(text) || isReadable(text);

interface Separated {
  /** The blocks that the user wrote, each with the comments above it. */
  readonly written: readonly string[];
  readonly rest: string;
  readonly hasPrintedBlock: boolean;
}

/** As Terraform prints one: an `id`, four spaces, the names in order, and values that need no evaluation. */
function isObjectOfState({ type, attributes }: Block, text: string): boolean {
  const names = [...attributes.keys()];
  const isInOrder = names.length > 1 && names.every((name, i) => (names[i - 1] ?? '') < name);
  return type === 'resource' && isInOrder && PRINTED_ID.test(text) && !REFERENCE.test(text);
}

/** People keep the heading of `terraform state show` above a block that they made of it, so that alone proves nothing. */
function isPrintedBlock(block: Block, text: string, above: string, isBroken: boolean, isSuspect: boolean): boolean {
  if (isBroken && holdsValues(text.replace(HEREDOC, '').replace(COMMENT, ''))) return true;
  if (isObjectOfState(block, text)) return true;
  if (block.labels.length !== 2 || !OBJECT_HEADING.test(above) || !above.includes(block.labels.join('.'))) return false;
  const isIndentedByFour = /^[^\n]*\n {4}/.test(text);
  // Only some data sources are given an `id`.
  const hasId = block.attributes.get('id')?.value.kind === 'literal';
  return isIndentedByFour ? isSuspect || hasId : hasId && block.type === 'resource';
}

/** The lines of comment that a text ends with, and the indentation after them. */
function commentsEnding(text: string): string {
  const lines = text.split('\n');
  const last = lines.pop() ?? '';
  const comments = lines.slice(lines.findLastIndex((line) => !/^\s*(#|\/\/)/.test(line)) + 1);
  return [...comments, last.trim() ? '' : last].join('\n');
}

function separate(text: string, isSuspect: boolean): Separated {
  const parsed = opensBlock(text) ? outcomeWithinLimits(() => parseHcl('', text)) : undefined;
  const faults = (parsed?.diagnostics ?? []).flatMap(({ span }) => (span ? [span.start] : [])).sort((a, b) => b - a);
  const written: string[] = [];
  let [rest, position, hasPrintedBlock] = ['', 0, false];
  for (const block of parsed?.blocks.filter(({ type }) => BLOCK_TYPE.test(type)) ?? []) {
    const { start, end } = block;
    while ((faults.at(-1) ?? start) < start) faults.pop();
    const isBroken = (faults.at(-1) ?? Infinity) <= end;
    const [between, own] = [text.slice(position, start), text.slice(start, end)];
    const above = commentsEnding(between);
    const isPrinted = isPrintedBlock(block, own, above, isBroken, isSuspect);
    if (!isPrinted) written.push(above + own);
    hasPrintedBlock ||= isPrinted;
    rest += `${between}${isPrinted ? own : ''}\n`;
    position = end;
  }
  return { written, rest: rest + text.slice(position), hasPrintedBlock };
}

const WORD = /[\p{L}\p{N}]{1,1000}/gu;

/** Whether there is more to `rest` than these cycles. */
function saysMore(rest: string, errors: readonly string[]): boolean {
  const known = new Set(`root expand ${errors.join(' ')}`.match(WORD));
  for (const [word] of rest.matchAll(WORD)) if (!known.has(word)) return true;
  return false;
}

/** As errors again. A value that reads like one is none. */
function cyclesOf(text: string): string[] {
  const errors = text.includes('Cycle:') ? readPrinted(text).printouts.flatMap((printout) => printout.errors) : [];
  return distinct(errors.flatMap(({ members }) => (members ? [`Error: Cycle: ${members.join(', ')}`] : [])));
}

const asText = (parts: readonly string[]): string => parts.map((part) => `${part}\n`).join('\n');

function reduce(text: string, isSuspect: boolean): { readonly kept: string; readonly hasBlocks: boolean } | undefined {
  if (isLog(text)) {
    const errors = cyclesOf(text);
    return saysMore(text, errors) ? { kept: asText(errors), hasBlocks: false } : undefined;
  }
  const plain = text.includes('\x1b') ? undecorated(text) : text;
  // Without a block, `isLog` has read it all.
  const mayHoldValues = opensBlock(text) ? holdsValues(plain) : hasSignOfValues(plain);
  if (!isSuspect && !mayHoldValues && !mayShowState(plain)) return undefined;
  const { written, rest, hasPrintedBlock } = separate(plain, isSuspect);
  const uncommented = rest.replace(COMMENT, '');
  if (!isSuspect && !hasPrintedBlock && !holdsValues(uncommented)) return undefined;
  const errors = cyclesOf(written.length ? uncommented : text);
  if (!hasPrintedBlock && !saysMore(written.length || !errors.length ? uncommented : rest, errors)) return undefined;
  // Beside other printed text, a heading is proof enough.
  const blocks = isSuspect ? written : separate(plain, true).written;
  return { kept: asText([...blocks, ...errors]), hasBlocks: blocks.length > 0 };
}

/** Whether it is a state, a plan, outputs or a log as Terraform prints them, with no configuration beside. */
export const isPrinted = (text: string): boolean => reduce(text, false)?.hasBlocks === false;

/**
 * The text as it is or, if it holds what Terraform printed, only its configuration and the members of its cycles.
 * `isSuspect` says that it is the beginning of such a text, which need not show a sign of that yet.
 */
export const withoutPrinted = (text: string, isSuspect = false): string => reduce(text, isSuspect)?.kept ?? text;
