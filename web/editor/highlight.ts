import { RangeSetBuilder } from '@codemirror/state';
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from '@codemirror/view';
import { tokenize, type Token } from '../../parser/index.js';

const MARKS = Object.fromEntries(
  ['keyword', 'string', 'number', 'reference', 'comment'].map((name) => [
    name,
    Decoration.mark({ class: `code-${name}` }),
  ]),
);
const WORDS = /^(for|in|if|else|endif|endfor|true|false|null)$/;
/** How far above the screen lexing starts, if no block starts sooner. */
const LOOK_BACK = 300;

function styleOf(text: string, token: Token, previous: Token | undefined, next: Token | undefined): string | undefined {
  const { kind, start, end } = token;
  if (kind === 'comment' || kind === 'number') return kind;
  if (kind === 'text' || /^(quote|heredoc)-/.test(kind)) return 'string';
  if (kind === '${' || kind === '%{' || kind === 'template-close') return 'keyword';
  if (kind !== 'name') return undefined;
  if (next?.kind === '.' || previous?.kind === '.') return 'reference';
  const opensBlock =
    (next?.kind === '{' || next?.kind === 'quote-open') &&
    (!previous || text.slice(previous.end, start).includes('\n'));
  return opensBlock || WORDS.test(text.slice(start, end)) ? 'keyword' : undefined;
}

function decorate({ state: { doc }, viewport }: EditorView): DecorationSet {
  const top = doc.lineAt(viewport.from).number;
  let first = top;
  while (first > 1 && top - first < LOOK_BACK && !/^[a-z_]+( "[^"]*")* \{/.test(doc.line(first).text)) first--;
  const { from } = doc.line(first);
  const text = doc.sliceString(from, Math.min(viewport.to, from + 200_000));
  const builder = new RangeSetBuilder<Decoration>();
  tokenize(text).forEach((token, i, tokens) => {
    const mark = MARKS[styleOf(text, token, tokens[i - 1], tokens[i + 1]) ?? ''];
    if (mark && token.end > token.start) builder.add(from + token.start, from + token.end, mark);
  });
  return builder.finish();
}

/** Highlights from the parser's own tokens, so that the colours agree with what is parsed. */
export const highlighting = ViewPlugin.define(
  (view) => ({
    decorations: decorate(view),
    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged) this.decorations = decorate(update.view);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);
