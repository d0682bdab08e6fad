import { LIMITS, refuse } from '../source/index.js';
import { accept, expect, expectName, fail, isAt, tokensOf, type Tokens } from './tokens.js';

export interface DrawnEdge {
  readonly tail: string;
  readonly head: string;
  readonly colour: string | undefined;
}

/** What a digraph draws, without how it looks. */
export interface Drawing {
  readonly name: string;
  readonly rankdir: string | undefined;
  /** In the order of their first mention. */
  readonly vertices: ReadonlySet<string>;
  readonly edges: readonly DrawnEdge[];
}

interface DotReader {
  readonly tokens: Tokens;
  readonly edges: DrawnEdge[];
}

/** The graph or one of its subgraphs. */
interface Level {
  readonly depth: number;
  readonly vertices: Set<string>;
  readonly attributes: Map<string, string>;
  edgeColour: string | undefined;
}

function readAttributes(tokens: Tokens): Map<string, string> {
  const attributes = new Map<string, string>();
  while (accept(tokens, '[')) {
    while (!accept(tokens, ']')) {
      const name = expectName(tokens);
      expect(tokens, '=');
      attributes.set(name, expectName(tokens));
      if (!accept(tokens, ',')) accept(tokens, ';');
    }
  }
  return attributes;
}

/** From a first name: its port, which changes no edge, and any more names after commas. */
function readVertices(tokens: Tokens, first: string): string[] {
  const names = [first];
  for (;;) {
    while (accept(tokens, ':')) expectName(tokens);
    if (!accept(tokens, ',')) return names;
    names.push(expectName(tokens));
  }
}

function readSubgraph(reader: DotReader, { depth, edgeColour }: Level): string[] {
  const { tokens } = reader;
  if (accept(tokens, 'subgraph') && tokens.kind === 'name') expectName(tokens);
  if (depth >= LIMITS.nesting) refuse('nesting');
  return [...readBody(reader, depth + 1, edgeColour).vertices];
}

/** What stands on one side of an arrow. */
function readEnd(reader: DotReader, level: Level): string[] {
  const { tokens } = reader;
  return tokens.kind === 'name' ? readVertices(tokens, expectName(tokens)) : readSubgraph(reader, level);
}

function readChain(reader: DotReader, level: Level, first: readonly string[]): void {
  const { tokens, edges } = reader;
  const ends = [first];
  while (accept(tokens, '->')) ends.push(readEnd(reader, level));
  const colour = readAttributes(tokens).get('color') ?? level.edgeColour;
  let tails: readonly string[] = [];
  for (const heads of ends) {
    if (edges.length + tails.length * heads.length > LIMITS.drawnEdges) refuse('drawnEdges');
    for (const tail of tails) for (const head of heads) edges.push({ tail, head, colour });
    for (const head of heads) level.vertices.add(head);
    tails = heads;
  }
}

function readDefaults(tokens: Tokens, level: Level): void {
  const { value: subject } = tokens;
  expect(tokens, subject);
  if (!isAt(tokens, '[')) fail(tokens);
  const attributes = readAttributes(tokens);
  if (subject === 'edge') level.edgeColour = attributes.get('color') ?? level.edgeColour;
  if (subject === 'graph') for (const [name, value] of attributes) level.attributes.set(name, value);
}

function readStatement(reader: DotReader, level: Level): void {
  const { tokens } = reader;
  if (isAt(tokens, 'graph') || isAt(tokens, 'node') || isAt(tokens, 'edge')) return readDefaults(tokens, level);
  if (tokens.kind !== 'name') return readChain(reader, level, readSubgraph(reader, level));
  const name = expectName(tokens);
  if (accept(tokens, '=')) level.attributes.set(name, expectName(tokens));
  else readChain(reader, level, readVertices(tokens, name));
}

function readBody(reader: DotReader, depth: number, edgeColour: string | undefined): Level {
  const { tokens } = reader;
  const level: Level = { depth, vertices: new Set(), attributes: new Map(), edgeColour };
  expect(tokens, '{');
  while (!isAt(tokens, '}')) {
    readStatement(reader, level);
    accept(tokens, ';');
  }
  // What follows the graph need not be DOT.
  if (depth) expect(tokens, '}');
  return level;
}

/**
 * The first digraph of a text. Throws a `DotFault`. Graphviz would do, but in the page loading and running it takes
 * longer than all the rest of the way to the picture.
 */
export function readDrawing(text: string): Drawing {
  const tokens = tokensOf(text);
  accept(tokens, 'strict');
  expect(tokens, 'digraph');
  const name = tokens.kind === 'name' ? expectName(tokens) : '';
  const edges: DrawnEdge[] = [];
  const { vertices, attributes } = readBody({ tokens, edges }, 0, undefined);
  return { name, rankdir: attributes.get('rankdir'), vertices, edges };
}
