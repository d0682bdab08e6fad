// Blocks that the parser did not read as such: beside a syntax error, in a comment or in a heredoc.
import { parseHcl, type Block, type ParsedFile, type Range } from '../../../parser/index.js';
import { nestedSchema, type Schema } from '../../knowledge/index.js';
import { certaintyOfName, countsAsSecret, type Secret } from './secret.js';

export interface UnreadBlock extends Range {
  /** Its type and labels, with an empty body. */
  readonly header: Block;
}

const HEADER = /^([\t #/]*)((?:resource|data|ephemeral|provider|variable)(?: +"[\w-]+"){1,2}) *\{/gm;
const ASSIGNMENT =
  /([\w-]+)[ \t]*=(?!=)[ \t]*(?:"([^"\n]*)"(?=[ \t]*(?:[,}#/\r\n]|$))|["']?([^\r\n]*?)["']?[ \t\r]*$)/dgm;
const CODE = /^([[{(]|<<|[a-z_][\w-]*[.([]|null$)|\$\{/;
const DEEPEST = 4;

export function unreadBlocks(text: string, { blocks, diagnostics }: ParsedFile): UnreadBlock[] {
  const read = new Set(diagnostics.length ? [] : blocks.map(({ start }) => start));
  const headers = [...text.matchAll(HEADER)];
  return headers.flatMap(({ 0: line, 1: margin = '', 2: words = '', index }, i) => {
    const [header] = read.has(index + margin.length) ? [] : parseHcl('', `${words} {}`).blocks;
    if (!header) return [];
    const next = headers[i + 1]?.index ?? text.length;
    const closing = text.slice(index, next).indexOf(`\n${margin}}`);
    return [{ header, start: index + line.length, end: closing < 0 ? next : index + closing }];
  });
}

function isSensitiveIn(schema: Schema | undefined, name: string, depth = 0): boolean {
  if (!schema || depth > DEEPEST) return false;
  const own = schema.get(name);
  if (own) return own.sensitive;
  return [...schema.values()].some(({ type }) => isSensitiveIn(nestedSchema(type), name, depth + 1));
}

/** Goes by the lines alone, so a value runs to the end of its line unless its quotes are in order. */
export function secretsInUnread(
  text: string,
  { header, start, end }: UnreadBlock,
  schema: Schema | undefined,
): Secret[] {
  const body = text.slice(start, end);
  const [label = ''] = header.labels;
  const isVariable = header.type === 'variable';
  const hasSecretDefault = /\b(sensitive|ephemeral) *= *true/.test(body) || certaintyOfName(label) === 'named';
  return [...body.matchAll(ASSIGNMENT)].flatMap(({ 1: name = '', 2: quoted, 3: rest, indices }) => {
    const [value = '', [from = 0, to = 0] = []] = [quoted ?? rest, indices?.[2] ?? indices?.[3]];
    const holdsOne = isVariable ? name === 'default' && hasSecretDefault : isSensitiveIn(schema, name);
    const isCode = quoted === undefined ? CODE.test(value) : value.includes('${');
    if (!(holdsOne || certaintyOfName(name) === 'named') || !value || isCode) return [];
    if (!countsAsSecret(value, holdsOne ? 'declared' : 'named')) return [];
    const pieces = [{ start: start + from, end: start + to, value }];
    return [{ name: isVariable ? `var.${label}` : name, pieces, spreads: false }];
  });
}
