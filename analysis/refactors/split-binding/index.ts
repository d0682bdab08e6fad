import { distinct, referencesOf } from '../../../parser/index.js';
import { listed } from '../../editing/index.js';
import { BINDINGS } from '../../knowledge/index.js';
import type { Candidate, Knot } from '../proposal.js';
import { inlineParts } from './entries.js';
import { splitOut } from './split.js';

export { inlineParts } from './entries.js';
export { splitOut } from './split.js';
export { standaloneType } from './standalone-type.js';

export function* splitBinding({ configuration, run, cycle, edges }: Knot): Iterable<Candidate> {
  for (const node of distinct(edges.map(({ from }) => from))) {
    const declaration = node.kind === 'resource' ? configuration.declared[node.index]?.declaration : undefined;
    if (!declaration) continue;
    const rows = BINDINGS.filter(({ owner }) => owner === declaration.type);
    const knotted = new Set(
      node.needs
        .filter(({ to }) => cycle.nodes.has(to))
        .flatMap(referencesOf)
        .map(({ attribute }) => attribute.split('.')[0]),
    );
    const needed = rows.filter(({ inline }) => inline.some((name) => knotted.has(name)));
    const directions = rows.filter(
      ({ shape, inline }) =>
        shape === 'rules' &&
        inlineParts(declaration.block, inline).some(
          (part) => !('value' in part) || part.value.kind !== 'tuple' || part.value.items.length,
        ),
    );
    // The provider's documentation warns against any mix on a group, so moving both directions is offered too.
    const choices =
      directions.length && needed.length
        ? [needed, ...(directions.length > needed.length ? [directions] : [])]
        : needed.map((row) => [row]);
    for (const bindings of choices) {
      const goal = `move ${listed(bindings.flatMap(({ inline }) => inline))} out of \`${node.id}\``;
      yield { goal, attempt: () => splitOut(run, node, bindings, cycle.nodes) };
    }
  }
}
