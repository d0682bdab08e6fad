import type { Reference } from '../graph/index.js';
import { remembered } from '../source/index.js';
import type { Declaration, Module } from './model.js';

/** An edge that is the same wherever the module is called, and the cause of each copy. Its ends are declarations' indexes. */
export interface InnerEdge {
  readonly kind: 'references';
  readonly sites: Reference[];
  readonly edgeKind: 'implicit' | 'explicit';
  readonly from: number;
  readonly to: number;
}

/** A reference whose edges depend on the call tree, or that needs more than one plain edge. */
export interface OpenReference {
  readonly kind: 'open';
  readonly declaration: Declaration;
  readonly reference: Reference;
}

export type Link = InnerEdge | OpenReference;

export const edgeKindOf = ({ role }: Reference): InnerEdge['edgeKind'] =>
  role === 'depends_on' ? 'explicit' : 'implicit';

/** Whether the declaration is one vertex, whatever calls the module and whatever it calls. */
function isOneVertex({ kind, block }: Declaration): boolean {
  return kind === 'variable' ? !block.blocks.length : kind !== 'module' && kind !== 'provider';
}

function plainTarget(module: Module, from: Declaration, { role, target }: Reference): Declaration | undefined {
  const to = module.declarations.get(target);
  return to && to !== from && role !== 'action' && to.kind !== 'output' && isOneVertex(to) ? to : undefined;
}

function findLinks(module: Module): Link[] {
  const links: Link[] = [];
  // An import adds to its target's edges, and must not add to those that every build shares.
  const imported = new Set(module.imports.map(({ to }) => to));
  // By kind and target. A declaration's references come together, so an edge to merge with is the latest.
  const latest = new Array<InnerEdge | undefined>(2 * module.declarations.size).fill(undefined);
  for (const declaration of module.declarations.values()) {
    const isPlain = isOneVertex(declaration) && !imported.has(declaration.address);
    for (const reference of declaration.references) {
      const target = isPlain ? plainTarget(module, declaration, reference) : undefined;
      if (!target) {
        links.push({ kind: 'open', declaration, reference });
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
      links.push(edge);
    }
  }
  return links;
}

const linksByModule = new WeakMap<Module, readonly Link[]>();

/** A module's references in their order. Kept with the module, so that an edit resolves only those of the edited one. */
export function linksOf(module: Module): readonly Link[] {
  return remembered(linksByModule, module, () => findLinks(module));
}
