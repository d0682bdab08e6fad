import { nodeIdsOf } from '../address/index.js';
import { addNodeById, connect, createGraph, type Edge, type Graph } from '../graph/index.js';
import { gap, InputError, LIMITS, refuse, remark, stripLogDecoration, type Diagnostic } from '../source/index.js';
import { settleRedEdges } from './red-edges.js';
import { readDrawing, type Drawing } from './statements.js';
import { DotFault } from './tokens.js';

export interface DotGraph {
  readonly graph: Graph;
  readonly diagnostics: readonly Diagnostic[];
}

export const DRAW_CYCLES_COMMAND = 'terraform graph -type=plan -draw-cycles > graph.dot';

const OPENING = /(?:^|[\s\uFEFF\]m])((?:strict\s+)?digraph(?:\s+(?:\w+|"[^"\n]*"))?\s*\{)/;
const BOOKKEEPING = /^\[root\] (root|meta\.count-boundary.*)$/;

export function looksLikeDot(text: string): boolean {
  return text.includes('digraph') && OPENING.test(text);
}

/** The graph without the log lines around it. Lines keep their numbers, for messages. */
function isolateGraph(text: string): string {
  const lines = stripLogDecoration(text);
  const first = lines.findIndex(
    (line) => /\bdigraph\b/.test(line) && (OPENING.test(line) || /^\s*(strict\s+)?digraph/.test(line)),
  );
  const closing = lines.findLastIndex((line) => /^\s*\}\s*$/.test(line));
  const last = closing < first ? lines.length : closing;
  const kept = lines.map((line, i) => (i < first || i > last ? '' : line));
  return kept.map((line, i) => (i === first ? line.replace(/^.*?(?=(strict\s+)?digraph)/, '') : line)).join('\n');
}

function drawingIn(file: string, text: string): Drawing {
  try {
    return readDrawing(isolateGraph(text));
  } catch (fault) {
    if (!(fault instanceof DotFault)) throw fault;
    throw new InputError(
      `${file} is not complete DOT (${fault.message}). It may be cut off: save it again with \`${DRAW_CYCLES_COMMAND}\`.`,
    );
  }
}

export function readDot(file: string, text: string): DotGraph {
  const drawing = drawingIn(file, text);
  const vertices = [...drawing.vertices].filter((name) => !BOOKKEEPING.test(name));
  if (vertices.length > LIMITS.nodes) refuse('nodes', file);
  const graph = createGraph();
  const nodes = new Map([...nodeIdsOf(vertices)].map(([name, id]) => [name, addNodeById(graph, id)]));

  const [red, black] = [new Set<Edge>(), new Set<Edge>()];
  const isPlanGraph = vertices.some((name) => name.startsWith('[root] '));
  for (const { tail, head, colour } of drawing.edges) {
    const [from, to] = [nodes.get(tail), nodes.get(head)];
    // Two vertices can share a node, as OpenTofu's for one variable do.
    if (!from || !to || (from === to && tail !== head)) continue;
    (isPlanGraph && colour === 'red' ? red : black).add(connect(graph, from, to, 'unknown', { kind: 'drawn' }));
  }
  for (const edge of black) red.delete(edge);

  const settled = settleRedEdges(graph, red);
  const diagnostics: Diagnostic[] = [];
  const dropped = graph.edges.length - settled.edges.length;
  if (dropped) {
    const message = `Terraform's red edges only join a cycle's members in list order. ${dropped} that the cycle does not need ${dropped > 1 ? 'are' : 'is'} left out.`;
    diagnostics.push(remark('note', message));
  }
  if (!isPlanGraph && drawing.name === 'G' && drawing.rankdir === 'RL') {
    const message = `This format cannot show a cycle: without -type=plan, Terraform drops edges until none is left. Run \`${DRAW_CYCLES_COMMAND}\`.`;
    diagnostics.push(gap('warning', message));
  }
  return { graph: settled, diagnostics };
}

/** The library's form of `readDot`, which its callers await. */
export const parseDot = (file: string, text: string): Promise<DotGraph> =>
  new Promise((resolve) => resolve(readDot(file, text)));
