import { selectedIds, type Selection } from '../../analysis/sharing/index.js';
import { standsFor, type View, type ViewEdge } from '../../analysis/index.js';

/** Classes are set on the elements directly, since drawing a big scene anew for each move of the pointer would lag. */
export function mark(
  canvas: SVGSVGElement,
  name: 'chosen' | 'pointed',
  nodes: ReadonlySet<string>,
  edges: ReadonlySet<string>,
): void {
  for (const element of canvas.querySelectorAll<SVGElement>('[data-node], [data-edge]')) {
    const { node, edge } = element.dataset;
    element.classList.toggle(name, node === undefined ? edges.has(edge ?? '') : nodes.has(node));
  }
  canvas.classList.toggle(`has-${name}`, nodes.size + edges.size > 0);
}

const edgesAt = ({ edges }: View, id: string | undefined): ViewEdge[] =>
  edges.filter(({ from, to }) => from === id || to === id);

/** The lines that stand for an edge. One that is only a step of a longer way may be drawn as another kind. */
function linesOf({ edges }: View, { path, edgeKind }: Extract<Selection, { kind: 'edge' }>): ViewEdge[] {
  const along = edges.filter((edge) => standsFor(edge, path));
  if (!edgeKind) return along;
  const own = along.filter(({ kind }) => kind === edgeKind);
  return own.length ? own : along.filter((edge) => edge.path.length > path.length);
}

/** One node has all its edges marked, and several those among them. */
export function markSelection(canvas: SVGSVGElement, view: View, selection: Selection | undefined): void {
  const nodes = new Set(selectedIds(selection));
  const endsNeeded = Math.min(2, nodes.size || 1);
  const isAtNodes = ({ from, to }: ViewEdge): boolean => Number(nodes.has(from)) + Number(nodes.has(to)) >= endsNeeded;
  const edges = selection?.kind === 'edge' ? linesOf(view, selection) : view.edges.filter(isAtNodes);
  mark(canvas, 'chosen', nodes, new Set(edges.map(({ id }) => id)));
}

/** Lights a node's edges and their other ends. */
export function markPointed(canvas: SVGSVGElement, view: View, id: string | undefined): void {
  const edges = edgesAt(view, id);
  mark(canvas, 'pointed', new Set(edges.flatMap(({ from, to }) => [from, to])), new Set(edges.map((edge) => edge.id)));
}
