import type { Reference } from '../graph/index.js';
import type { Declaration, Import, InnerEdge, ModuleEdge, Module } from './model.js';

export const edgeKindOf = ({ role }: Reference): InnerEdge['edgeKind'] =>
  role === 'depends_on' ? 'explicit' : 'implicit';

/** Whether the declaration is one vertex, whatever calls the module and whatever it calls. */
function isOneVertex({ kind, block }: Declaration): boolean {
  return kind === 'variable' ? !block.blocks.length : kind !== 'module' && kind !== 'provider';
}

function plainTarget(
  declarations: Module['declarations'],
  from: Declaration,
  { role, target }: Reference,
): Declaration | undefined {
  const to = declarations.get(target);
  return to && to !== from && role !== 'action' && to.kind !== 'output' && isOneVertex(to) ? to : undefined;
}

/** A module's references in their order. */
export function findModuleEdges(declarations: Module['declarations'], imports: readonly Import[]): ModuleEdge[] {
  const edges: ModuleEdge[] = [];
  // An import adds to its target's edges, and must not add to those that every build shares.
  const imported = new Set(imports.map(({ to }) => to));
  // By kind and target. A declaration's references come together, so an edge to merge with is the latest.
  const latest = new Array<InnerEdge | undefined>(2 * declarations.size).fill(undefined);
  for (const declaration of declarations.values()) {
    const isPlain = isOneVertex(declaration) && !imported.has(declaration.address);
    for (const reference of declaration.references) {
      const target = isPlain ? plainTarget(declarations, declaration, reference) : undefined;
      if (!target) {
        edges.push({ kind: 'open', declaration, reference });
        continue;
      }
      const edgeKind = edgeKindOf(reference);
      const slot = 2 * target.index + (edgeKind === 'explicit' ? 1 : 0);
      const earlier = latest[slot];
      if (earlier?.from === declaration.index) {
        earlier.sites.push(reference);
        continue;
      }
      const edge: InnerEdge = {
        kind: 'references',
        sites: [reference],
        edgeKind,
        from: declaration.index,
        to: target.index,
      };
      latest[slot] = edge;
      edges.push(edge);
    }
  }
  return edges;
}
