// What is gone from a root must be whole in the other one.
import type { GraphNode } from '../../parser/index.js';
import type { Handover } from '../editing/index.js';
import type { Difference } from './difference.js';
import { declarationDifferences } from './expressions.js';
import { declaredAs } from './reach.js';
import { namedIn, type Sides } from './sides.js';
import { isMarkedSensitive, mayBeSensitive } from './terms/index.js';

/** What a state holds, or another root may read. */
const isKept = ({ kind, module, missing, role }: GraphNode): boolean =>
  kind === 'resource' || (kind === 'output' && !module) || (kind === 'module' && !!missing && role !== 'close');

export function* departures(sides: Sides, respelt: readonly string[]): Iterable<Difference> {
  const { before, after, second, correspondence } = sides;
  const old = before.run.configuration;
  for (const node of old.graph.nodes) {
    const declared = old.declared[node.index];
    if (!declared || after.run.configuration.graph.byId.has(node.id)) continue;
    const current = second && declaredAs(second.run.configuration, correspondence.renamed(node.id));
    if (!current && isKept(node)) yield { kind: 'removed', id: node.id };
    if (!current || !(isKept(node) || node.kind === 'data' || node.kind === 'provider')) continue;
    const prefix = `${node.id}.`;
    const excused = respelt.filter((each) => each.startsWith(prefix)).map((each) => each.slice(prefix.length));
    yield* declarationDifferences(sides, node.id, [declared, second, current], excused);
  }
}

/** A value that leaves through an output loses its marks, so both ends must declare them. */
export function* exposedHandovers({ after, second }: Sides, handovers: readonly Handover[]): Iterable<Difference> {
  if (!second) return;
  for (const { output, variable, direction } of handovers) {
    const [giver, taker] = direction === 'forward' ? [after, second] : [second, after];
    const given = declaredAs(giver.run.configuration, `output.${output}`);
    const taken = declaredAs(taker.run.configuration, `var.${variable}`);
    if (!given || !taken || !mayBeSensitive(namedIn(giver, given))) continue;
    if (!isMarkedSensitive(given.declaration)) yield { kind: 'sensitivity', id: `output.${output}` };
    if (!isMarkedSensitive(taken.declaration)) yield { kind: 'sensitivity', id: `var.${variable}` };
  }
}
