import { parseTree, printParseErrorCode, visit, type Node, type ParseError } from 'jsonc-parser';
import { gap, LIMITS, refuse, spanOf, type Diagnostic, type Range } from '../source/index.js';
import { SyntaxFault } from './cursor.js';
import { parseTemplate, relocate } from './fragments.js';
import type { Attribute, Block, Body, Call, Expression, ParsedFile, Primitive } from './syntax.js';
import { visitExpressions } from './walk.js';

/** JSON does not tell blocks from values, so the caller does. `parents` are the enclosing block types. */
export interface JsonSchema {
  /** How many labels `name` takes if it is a block here; undefined if it is an argument. */
  labelCount(parents: readonly string[], name: string, holdsKey: (key: string) => boolean): number | undefined;
  /** Whether strings in this argument are plain text and not templates. */
  isLiteral(parents: readonly string[], name: string): boolean;
  /** Whether an object here may be a block that the schema does not know, in which `//` is a comment. */
  mayHoldBlocks(parents: readonly string[]): boolean;
}

interface JsonFile {
  readonly file: string;
  readonly text: string;
  readonly schema: JsonSchema;
  readonly calls: Call[];
  readonly diagnostics: Diagnostic[];
}

const rangeOf = ({ offset, length }: Node): Range => ({ start: offset, end: offset + length });

function properties(node: Node): [key: Node, value: Node][] {
  if (node.type !== 'object') return [];
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[key, value] as [Node, Node]] : [],
  );
}

/** Wherever an object is expected, an array of objects may stand. */
const objectsOf = (node: Node): Node[] =>
  (node.type === 'array' ? (node.children ?? []) : [node]).filter(({ type }) => type === 'object');

const holdsKey = (node: Node, key: string): boolean =>
  node.type === 'property' && node.children?.[0]?.value === key
    ? true
    : (node.children ?? []).some((child) => holdsKey(child, key));

function report({ diagnostics, file }: JsonFile, message: string, range: Range): void {
  diagnostics.push(gap('error', message, spanOf(file, range)));
}

function readTemplateString(json: JsonFile, node: Node, value: string): Expression {
  const { start, end } = rangeOf(node);
  const offsets: number[] = [];
  for (let at = start + 1; at < end; at += json.text[at] !== '\\' ? 1 : json.text[at + 1] === 'u' ? 6 : 2)
    offsets.push(at);
  try {
    const template = relocate(parseTemplate(json.file, value), (offset) => offsets[offset] ?? end);
    visitExpressions(template, (part) => {
      if (part.kind === 'call') json.calls.push(part);
    });
    return { ...template, start, end };
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault;
    report(json, fault.message, { start, end });
    return { kind: 'literal', start, end, value };
  }
}

function readValue(json: JsonFile, node: Node, literal: boolean, mayBeBlock = false): Expression {
  const range = rangeOf(node);
  const read = (child: Node): Expression =>
    readValue(json, child, literal, mayBeBlock && (node.type === 'array' || child.type === 'array'));
  if (node.type === 'array') return { kind: 'tuple', ...range, items: (node.children ?? []).map(read) };
  if (node.type === 'object') {
    return {
      kind: 'object',
      ...range,
      items: properties(node)
        .filter(([key]) => !mayBeBlock || key.value !== '//')
        .map(([key, value]) => ({ key: read(key), value: read(value) })),
    };
  }
  const value = node.value as Primitive;
  const isTemplate = !literal && typeof value === 'string' && /[$%]\{/.test(value);
  return isTemplate ? readTemplateString(json, node, value) : { kind: 'literal', ...range, value };
}

function readBlocks(
  json: JsonFile,
  parents: readonly string[],
  type: string,
  labelCount: number,
  key: Node,
  node: Node,
): Block[] {
  const descend = (labels: string[], lastKey: Node, value: Node): Block[] =>
    objectsOf(value).flatMap((object) => {
      if (labels.length < labelCount) {
        return properties(object).flatMap(([label, inner]) => descend([...labels, String(label.value)], label, inner));
      }
      const place = { file: json.file, start: lastKey.offset, end: rangeOf(object).end, bodyStart: object.offset + 1 };
      return [{ ...place, type, labels, ...readBody(json, [...parents, type], [object]) }];
    });
  return descend([], key, node);
}

function readBody(json: JsonFile, parents: readonly string[], objects: readonly Node[]): Body {
  const attributes = new Map<string, Attribute>();
  const blocks = objects.flatMap(properties).flatMap(([key, node]) => {
    const name = String(key.value);
    if (name === '//') return [];
    const labelCount = json.schema.labelCount(parents, name, (wanted) => holdsKey(node, wanted));
    if (labelCount !== undefined) return readBlocks(json, parents, name, labelCount, key, node);
    const value = readValue(
      json,
      node,
      json.schema.isLiteral(parents, name),
      node.type === 'array' && json.schema.mayHoldBlocks(parents),
    );
    attributes.set(name, { file: json.file, start: key.offset, end: value.end, name, value });
    return [];
  });
  return { attributes, blocks };
}

function checkNesting(file: string, text: string): void {
  let depth = 0;
  const open = (): void => void (++depth > LIMITS.nesting && refuse('nesting', file));
  const close = (): void => void depth--;
  visit(text, { onObjectBegin: open, onArrayBegin: open, onObjectEnd: close, onArrayEnd: close });
}

export function parseHclJson(file: string, source: string, schema: JsonSchema): ParsedFile {
  const text = source.replace(/^\uFEFF/, ' ');
  checkNesting(file, text);
  const json: JsonFile = { file, text, schema, calls: [], diagnostics: [] };
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  for (const { error, offset, length } of errors.slice(0, 1)) {
    const words = printParseErrorCode(error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    report(json, `This is not valid JSON: ${words}.`, { start: offset, end: Math.min(offset + length, text.length) });
  }
  if (tree && !errors.length && !objectsOf(tree).length) report(json, 'Expected a JSON object.', rangeOf(tree));
  return { ...readBody(json, [], tree ? objectsOf(tree) : []), calls: json.calls, diagnostics: json.diagnostics };
}
