import type { Files, Span } from '../../parser/index.js';
import { placeOf, type Analysis, type Place } from '../diagnosis/index.js';
import { editsBetween, offsetBefore } from '../editing/index.js';
import type { Selection } from '../sharing/index.js';
import type { Snapshot } from './snapshot.js';

function offsetOf(files: Files, file: string, line: number, column: number): number {
  const text = files.get(file) ?? '';
  let lineStart = text.startsWith('\uFEFF') ? 1 : 0;
  for (let passed = 1; passed < line; passed++) lineStart = text.indexOf('\n', lineStart) + 1;
  return lineStart + column - 1;
}

/** The reference under the cursor, or else the innermost declaration. */
export function selectionAt(
  { files, graph, cycles }: Analysis,
  file: string,
  line: number,
  column: number,
): Selection | undefined {
  const offset = offsetOf(files, file, line, column);
  const holds = (span: Span | undefined): boolean => span?.file === file && span.start <= offset && offset <= span.end;
  const edge = [...cycles.flatMap(({ loop }) => loop), ...graph.edges].find(({ sites }) => sites.some(holds));
  if (edge) return { kind: 'edge', path: [edge.from.id, edge.to.id], edgeKind: edge.kind };
  const [node] = graph.nodes
    .filter(({ span }) => holds(span))
    .sort((a, b) => (b.span?.start ?? 0) - (a.span?.start ?? 0));
  return node && { kind: 'node', id: node.kind === 'module' ? node.module : node.id };
}

/** Where a place in the simulated text is in the source. Undefined in a file that the simulation adds. */
export function placeInSource(
  { base, shown }: Snapshot,
  { file, line, column, endLine, endColumn }: Place,
): Place | undefined {
  if (!base.analysis.files.has(file)) return undefined;
  const { files } = shown.analysis;
  const edits = editsBetween(base.analysis.files, files);
  const [start, end] = [offsetOf(files, file, line, column), offsetOf(files, file, endLine, endColumn)];
  return placeOf(base.analysis, { file, start: offsetBefore(edits, file, start), end: offsetBefore(edits, file, end) });
}
