// A run that plans a resource also plans what its `action_trigger` blocks refer to, whether or not they fire.
import { reachable, type GraphNode } from '../../parser/index.js';
import { lifecycleOf, referencesIn, splitReference } from '../editing/index.js';
import type { Wiring } from './wiring.js';

function referredToByTriggers({ graph, configuration }: Wiring, node: GraphNode): GraphNode[] {
  const declared = node.kind === 'resource' ? configuration?.declared[node.index] : undefined;
  if (!declared) return [];
  const triggers =
    lifecycleOf(declared.declaration.block)?.blocks.filter(({ type }) => type === 'action_trigger') ?? [];
  const attributes = triggers.flatMap((trigger) => [...trigger.attributes.values()]);
  return attributes
    .flatMap(({ value }) => referencesIn(value))
    .map((reference) => declared.scope.prefix + splitReference(reference).address)
    .flatMap((id) => graph.byId.get(`${id} (close)`) ?? graph.byId.get(id) ?? []);
}

/** What the triggers of the planned nodes bring into a run besides. */
export function behindTriggers(wiring: Wiring, planned: ReadonlySet<GraphNode>): GraphNode[] {
  const all = new Set(planned);
  for (const node of all) {
    const referred = referredToByTriggers(wiring, node).filter((each) => !all.has(each));
    if (referred.length) for (const each of reachable(referred, 'needs')) all.add(each);
  }
  return [...all].slice(planned.size);
}
