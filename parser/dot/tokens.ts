/** The current token of a DOT text. A `name` is any bare, quoted or HTML identifier; `value` is without its quotes. */
export interface Tokens {
  readonly text: string;
  kind: 'name' | 'keyword' | 'sign' | 'end';
  value: string;
  start: number;
  end: number;
}

/** Its message is the reason alone, without the file's name. */
export class DotFault extends Error {}

const GAP = /\s+|(?:\/\/|#).*|\/\*[^]*?\*\//y;
const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"/y;
const BARE = /[A-Za-z_\x80-\uffff][\w\x80-\uffff]*|-?(?:\d+(?:\.\d*)?|\.\d+)/y;
const SIGN = /->|[{}[\]=;,:+]/y;
const KEYWORD = /^(strict|digraph|subgraph|graph|node|edge)$/i;

export function fail({ text, start, end, kind }: Tokens): never {
  const line = text.slice(0, start).split('\n').length;
  const found = text.slice(start, Math.min(end, start + 40));
  throw new DotFault(kind === 'end' ? 'it ends too soon' : `syntax error in line ${line} near '${found}'`);
}

function take(tokens: Tokens, pattern: RegExp): string | undefined {
  pattern.lastIndex = tokens.end;
  const found = pattern.exec(tokens.text)?.[0];
  tokens.end += found?.length ?? 0;
  return found;
}

/** `<…>`, in which angle brackets nest. */
function takeHtml(tokens: Tokens): string | undefined {
  const { text, start } = tokens;
  if (text[start] !== '<') return undefined;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '<') depth++;
    if (text[at] !== '>' || --depth > 0) continue;
    tokens.end = at + 1;
    return text.slice(start + 1, at);
  }
  return undefined;
}

/** DOT unescapes only a quote, and joins lines that end in a backslash. */
function unquoted(quoted: string): string {
  return quoted.slice(1, -1).replace(/\\[^]/g, (pair) => (pair === '\\"' ? '"' : pair === '\\\n' ? '' : pair));
}

function scan(tokens: Tokens): Pick<Tokens, 'kind' | 'value'> {
  if (tokens.end >= tokens.text.length) return { kind: 'end', value: '' };
  const quoted = take(tokens, QUOTED);
  if (quoted) return { kind: 'name', value: unquoted(quoted) };
  const sign = take(tokens, SIGN);
  if (sign) return { kind: 'sign', value: sign };
  const bare = take(tokens, BARE);
  if (bare) return KEYWORD.test(bare) ? { kind: 'keyword', value: bare.toLowerCase() } : { kind: 'name', value: bare };
  const html = takeHtml(tokens);
  if (html !== undefined) return { kind: 'name', value: html };
  return fail({ ...tokens, kind: 'sign', end: tokens.start + 1 });
}

function advance(tokens: Tokens): void {
  while (take(tokens, GAP));
  tokens.start = tokens.end;
  ({ kind: tokens.kind, value: tokens.value } = scan(tokens));
}

export function tokensOf(text: string): Tokens {
  const tokens: Tokens = { text, kind: 'end', value: '', start: 0, end: 0 };
  advance(tokens);
  return tokens;
}

/** Whether this sign or keyword is next. */
export const isAt = ({ kind, value }: Tokens, word: string): boolean => kind !== 'name' && value === word;

export function accept(tokens: Tokens, word: string): boolean {
  const isThere = isAt(tokens, word);
  if (isThere) advance(tokens);
  return isThere;
}

export function expect(tokens: Tokens, word: string): void {
  if (!accept(tokens, word)) fail(tokens);
}

/** A name, which `+` may join from several. */
export function expectName(tokens: Tokens): string {
  let name = '';
  do {
    if (tokens.kind !== 'name') fail(tokens);
    name += tokens.value;
    advance(tokens);
  } while (accept(tokens, '+'));
  return name;
}
