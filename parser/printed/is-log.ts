// Tells a log from configuration without parsing it as HCL, which is slow on so much that is none.
import { readPrinted } from './read.js';

export const BLOCK_TYPES =
  'resource|data|ephemeral|action|module|variable|output|locals|provider|terraform|check|import|moved|removed';

const OPENING = String.raw`^\uFEFF?([ \t]*)(?:${BLOCK_TYPES})(?![\w-])[^\n={]{0,700}\{`;
const BLOCK_OPENING = new RegExp(OPENING, 'm');
/** An output's heredoc is not indented, and may hold blocks. */
const OPENING_OR_OUTPUT = new RegExp(String.raw`${OPENING}|^[\w-]{1,200} = <<(EOT_*)\r?$`, 'gm');

/** As in a file of variables or of Terragrunt, where what looks like a plan's heading is a comment. */
const SETTING = /^[\w-]{1,200} +(?:= |(?:"[^"\n]{0,200}" )?\{)/m;

/** Each text from which the reader gets anything has one of these, in colour too. */
const KEYWORD =
  /Error:|Cycle:|Invalid \w+ argument|produced inconsistent|Cyclic dependency|Plan:|No changes\.|[ge]\.\.\.| complete| errored| will | must be| has moved|new resource required|(?:[+~!=.-]|\dm) (?:resource|data) |"@|"diagnostic|ERRO|level"?[=:] ?"?(?:error|fatal)|cycle (?:detected|between)|detected no outputs|(?:execution|this|refresh-only) plan|the (?:selected providers|following actions)/;

/** Most logs show what they are at once. */
const BEGINNING = 100_000;

export const opensBlock = (text: string): boolean => BLOCK_OPENING.test(text);

const hasPrintout = (text: string): boolean => KEYWORD.test(text) && readPrinted(text).printouts.length > 0;

/** Whether `readPrinted` gets anything from it. */
export function isReadable(text: string): boolean {
  return (text.length > BEGINNING && hasPrintout(text.slice(0, BEGINNING))) || hasPrintout(text);
}

/** Where the first block starts, if all are indented as those in a plan and in a message are. */
function firstOfIndentedBlocks(text: string): number | 'none' | 'at the margin' {
  let first: number | undefined;
  let skipTo = 0;
  for (const { 1: margin, 2: word, index } of text.matchAll(OPENING_OR_OUTPUT)) {
    if (index < skipTo) continue;
    const end = word ? text.indexOf(`\n${word}`, index) : index;
    skipTo = end < 0 ? text.length : end;
    if (margin === '') return 'at the margin';
    if (margin) first ??= index;
  }
  return first ?? 'none';
}

/** Terraform sets a heading two columns to the left of its resource, and a person sets a comment right above. */
function hasHeadingAbove(before: string, block: string): boolean {
  const heading = before.trimEnd().split('\n').at(-1) ?? '';
  return /^ *# /.test(heading) && heading.indexOf('#') + 2 === block.search(/\S/) && hasPrintout(before);
}

function withoutBlockComments(text: string): string {
  if (!text.includes('/*')) return text;
  return text.replace(/^[ \t]*\/\*(?=\s)[^]*?(?:\*\/|(?![^]))/gm, '');
}

const withoutLineComments = (text: string): string => text.replace(/^[ \t]*#.*/gm, '');

/** Whether it has an error, a plan or a run, and no block that someone wrote. */
export function isLog(text: string): boolean {
  const first = firstOfIndentedBlocks(text);
  if (first === 'at the margin') return false;
  if (first === 'none') {
    const open = withoutBlockComments(text);
    return isReadable(SETTING.test(open) ? withoutLineComments(open) : open);
  }
  const before = withoutBlockComments(text.slice(Math.max(0, first - BEGINNING), first));
  if (hasHeadingAbove(before, text.slice(first, first + 100))) return true;
  // Below a bare error, a block is more likely the user's than the message's.
  const { printouts } = readPrinted(withoutLineComments(before));
  return printouts.some(({ errors, plan, run }) => plan ?? run ?? errors.some(({ place }) => place));
}
