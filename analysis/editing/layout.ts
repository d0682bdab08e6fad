import { tokensIn, type Token, type TokenKind } from '../../parser/index.js';
import { editText, type TextEdit } from './text-edits.js';

/** A line as `terraform fmt` sees it: a heredoc belongs to the line that opens it. */
interface Line {
  readonly start: number;
  readonly tokens: Token[];
  readonly followsBlank: boolean;
}

const DEPTH_CHANGE: Partial<Record<TokenKind, number>> = {
  '{': 1,
  '[': 1,
  '(': 1,
  '${': 1,
  '%{': 1,
  '}': -1,
  ']': -1,
  ')': -1,
  'template-close': -1,
};
const netDepth = (tokens: readonly Token[]): number =>
  tokens.reduce((sum, { kind }) => sum + (DEPTH_CHANGE[kind] ?? 0), 0);

function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  let [previousEnd, heredocs] = [text.startsWith('\uFEFF') ? 1 : 0, 0];
  for (const token of tokensIn(text)) {
    const gap = heredocs ? '' : text.slice(previousEnd, token.start);
    const lineBreak = gap.lastIndexOf('\n');
    if (!lines.length || lineBreak >= 0)
      lines.push({ start: previousEnd + lineBreak + 1, tokens: [], followsBlank: gap.indexOf('\n') < lineBreak });
    if (!heredocs) lines.at(-1)?.tokens.push(token);
    heredocs += token.kind === 'heredoc-open' ? 1 : token.kind === 'heredoc-close' ? -1 : 0;
    previousEnd = token.end;
  }
  return lines;
}

/** The indentation of each line. A line indents the next by one level, however many brackets it opens. */
function indentations(lines: readonly Line[]): number[] {
  const open: number[] = [];
  return lines.map(({ tokens }) => {
    const net = netDepth(tokens);
    if (net > 0) return 2 * (open.push(net) - 1);
    for (let closed = -net; closed > 0 && open.length;) {
      const top = open.pop() ?? 0;
      if (top > closed) open.push(top - closed);
      closed -= top;
    }
    return 2 * open.length;
  });
}

/** The offsets between which a text can be laid out piece by piece: where a top-level item starts afresh. */
export function layoutBreaks(text: string): number[] {
  const lines = splitLines(text);
  const breaks = [0];
  let depth = 0;
  lines.forEach(({ start, tokens, followsBlank }, i) => {
    const followsBlock = lines[i - 1]?.tokens.length === 1 && lines[i - 1]?.tokens[0]?.kind === '}';
    if (!depth && (followsBlank || followsBlock)) breaks.push(start);
    depth += netDepth(tokens);
  });
  return [...breaks, text.length];
}

/** Lines up one token in each run of neighbouring lines that have it. */
function align(text: string, pick: (tokens: readonly Token[]) => number): string {
  const edits: TextEdit[] = [];
  let run: { start: number; end: number; width: number }[] = [];
  const flush = (): void => {
    const widest = run.reduce((most, { width }) => Math.max(most, width), 0);
    for (const { start, end, width } of run) edits.push({ file: '', start, end, text: ' '.repeat(widest - width + 1) });
    run = [];
  };
  for (const { start, tokens, followsBlank } of splitLines(text)) {
    const at = pick(tokens);
    const [before, token] = at > 0 ? [tokens[at - 1], tokens[at]] : [];
    if (followsBlank || !token) flush();
    if (before && token) run.push({ start: before.end, end: token.start, width: before.end - start });
  }
  flush();
  return editText(text, edits);
}

function assignment(tokens: readonly Token[]): number {
  const at = tokens.findIndex(({ kind }) => kind === '=');
  return at > 0 && netDepth(tokens.slice(at)) === 0 ? at : -1;
}

/** Indents and aligns as `terraform fmt` does. No line is added, removed or joined, and heredocs are left alone. */
export function layOut(text: string): string {
  const lines = splitLines(text);
  const widths = indentations(lines);
  const indented = editText(
    text,
    lines.map(({ start, tokens }, i) => ({
      file: '',
      start,
      end: tokens[0]?.start ?? start,
      text: ' '.repeat(widths[i] ?? 0),
    })),
  );
  return align(align(indented, assignment), (tokens) => (tokens.at(-1)?.kind === 'comment' ? tokens.length - 1 : -1));
}
