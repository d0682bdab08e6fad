import { isWithinModule, parseAddress, type GraphNode, type NodeKind } from '../../parser/index.js';
import { WHOLE_GRAPH } from './excerpt.js';
import type { ViewOptions } from './view.js';

const KIND_WORDS: Readonly<Partial<Record<NodeKind, string>>> = { data: 'data sources' };

export function passesFilters(node: GraphNode, { hiddenKinds, provider, module }: ViewOptions): boolean {
  if (hiddenKinds?.includes(node.kind) || !isWithinModule(node.module, module ?? '')) return false;
  return !provider || parseAddress(node.id).type.startsWith(`${provider}_`);
}

/** A picture's title, which says what the filters leave out. */
export function withFilters(title: string, { hiddenKinds = [], provider, module }: ViewOptions): string {
  const kinds = hiddenKinds.map((kind) => KIND_WORDS[kind] ?? `${kind}s`);
  const filters = [
    module && `only \`${module}\``,
    provider && `only the provider \`${provider}\``,
    kinds.length > 0 && `no ${kinds.join(' or ')}`,
  ].filter(Boolean);
  if (!filters.length) return title;
  return `${title === WHOLE_GRAPH ? 'Filtered' : `${title}, filtered`}: ${filters.join(', ')}`;
}
