import { modulePathOf, nodeIdsOf, parseAddress } from '../address/index.js';
import { addNode, connect, createGraph, type Edge, type Graph } from '../graph/index.js';
import { InputError, LIMITS, refuse, stripLogDecoration, type Diagnostic } from '../source/index.js';
import { settleRedEdges } from './red-edges.js';

export interface DotGraph {
  readonly graph: Graph;
  readonly diagnostics: readonly Diagnostic[];
}

/** The part of Graphviz's `dot_json` that is read. Subgraphs come first among `objects`. */
interface DotJson {
  readonly name: string;
  readonly rankdir?: string;
  readonly _subgraph_cnt: number;
  readonly objects?: readonly { readonly _gvid: number; readonly name: string }[];
  readonly edges?: readonly { readonly tail: number; readonly head: number; readonly color?: string }[];
}

export const DRAW_CYCLES_COMMAND = 'terraform graph -type=plan -draw-cycles > graph.dot';

const OPENING = /(?:^|[\s\uFEFF\]m])((?:strict\s+)?digraph(?:\s+(?:\w+|"[^"\n]*"))?\s*\{)/;
const BOOKKEEPING = /^\[root\] (root|meta\.count-boundary.*)$/;

export function looksLikeDot(text: string): boolean {
  return text.includes('digraph') && OPENING.test(text);
}

/** The graph without the log lines around it. Lines keep their numbers, for Graphviz's messages. */
function isolateGraph(text: string): string {
  const lines = stripLogDecoration(text);
  const first = lines.findIndex(
    (line) => /\bdigraph\b/.test(line) && (OPENING.test(line) || /^\s*(strict\s+)?digraph/.test(line)),
  );
  const closing = lines.findLastIndex((line) => /^\s*\}\s*$/.test(line));
  const last = closing < first ? lines.length : closing;
  return lines
    .map((line, i) =>
      i < first || i > last ? '' : i === first ? line.replace(/^.*?(?=(strict\s+)?digraph)/, '') : line,
    )
    .join('\n');
}

/** Graphviz is big, so it is loaded on first use. A caller that sees DOT coming can start that early. */
export async function loadGraphviz(): Promise<{
  layout(dot: string, format: 'dot_json' | 'svg', engine: 'nop' | 'dot'): string;
}> {
  return (await import('@hpcc-js/wasm/graphviz')).Graphviz.load();
}

async function readJson(file: string, text: string): Promise<DotJson> {
  const graphviz = await loadGraphviz();
  try {
    return JSON.parse(graphviz.layout(isolateGraph(text), 'dot_json', 'nop')) as DotJson;
  } catch (error) {
    // After a syntax error Graphviz's scanner is left in the middle of the text, and would misread the next.
    (await import('@hpcc-js/wasm/graphviz')).Graphviz.unload();
    const reason = (error instanceof Error ? error.message : '').trim().split('\n')[0];
    throw new InputError(
      `${file} is not complete DOT (${reason}). It may be cut off: save it again with \`${DRAW_CYCLES_COMMAND}\`.`,
    );
  }
}

export async function parseDot(file: string, text: string): Promise<DotGraph> {
  const json = await readJson(file, text);
  const vertices = (json.objects ?? []).slice(json._subgraph_cnt).filter(({ name }) => !BOOKKEEPING.test(name));
  if (vertices.length > LIMITS.nodes) refuse('nodes', file);
  const ids = nodeIdsOf(vertices.map(({ name }) => name));
  const graph = createGraph();
  const nodes = new Map(
    vertices.map(({ _gvid, name }) => {
      const id = ids.get(name) ?? name;
      return [_gvid, addNode(graph, id, parseAddress(id).kind, modulePathOf(id))];
    }),
  );

  const [red, black] = [new Set<Edge>(), new Set<Edge>()];
  const isPlanGraph = vertices.some(({ name }) => name.startsWith('[root] '));
  for (const { tail, head, color } of json.edges ?? []) {
    const [from, to] = [nodes.get(tail), nodes.get(head)];
    // Two vertices can share a node, as OpenTofu's for one variable do.
    if (!from || !to || (from === to && tail !== head)) continue;
    (isPlanGraph && color === 'red' ? red : black).add(connect(graph, from, to, 'unknown', { kind: 'drawn' }));
  }
  for (const edge of black) red.delete(edge);

  const settled = settleRedEdges(graph, red);
  const diagnostics: Diagnostic[] = [];
  const dropped = graph.edges.length - settled.edges.length;
  if (dropped) {
    const message = `Terraform's red edges only join a cycle's members in list order. ${dropped} that the cycle does not need ${dropped > 1 ? 'are' : 'is'} left out.`;
    diagnostics.push({ severity: 'note', message });
  }
  if (!isPlanGraph && json.name === 'G' && json.rankdir === 'RL') {
    const message = `This format cannot show a cycle: without -type=plan, Terraform drops edges until none is left. Run \`${DRAW_CYCLES_COMMAND}\`.`;
    diagnostics.push({ severity: 'warning', message, hidesEdges: true });
  }
  return { graph: settled, diagnostics };
}
