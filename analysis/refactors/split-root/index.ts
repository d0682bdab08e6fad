import { buildConfiguration, withoutRegistry, type GraphNode } from '../../../parser/index.js';
import { applyEdits, createEditBuilder, editsBetween, finishEdits } from '../../editing/index.js';
import { hoistValue } from '../hoist-value/index.js';
import { propose, type Candidate, type Knot, type Proposal } from '../proposal.js';
import { unfit } from '../unfit.js';
import { splitAtProvider } from './split.js';

export { splitAtProvider } from './split.js';

/**
 * A provider often reaches into the knot only for a name that another resource passes on. Reading that name at its
 * source first lets everything that waits for the provider's resources move with them, and no order is lost.
 */
function splitAfterHoist(knot: Knot, provider: GraphNode): Proposal {
  const { files, modules, root } = knot.configuration;
  const intoProvider = knot.edges.filter(
    ({ from }) =>
      from === provider || (from.kind !== 'resource' && from.neededBy.some((edge) => edge.from === provider)),
  );
  const [hoist] = [...hoistValue({ ...knot, edges: intoProvider })].flatMap(({ attempt }) => propose(attempt) ?? []);
  if (!hoist) return splitAtProvider(knot.configuration, provider, knot.run.given);
  const hoisted = buildConfiguration(
    applyEdits(files, finishEdits(hoist.builder)),
    root.module?.folder,
    modules,
    knot.run.given.variables,
  );
  const split = splitAtProvider(
    hoisted,
    hoisted.graph.byId.get(provider.id) ?? unfit('the provider is gone'),
    knot.run.given,
  );
  const edits = editsBetween(files, applyEdits(hoisted.files, finishEdits(split.builder)));
  return {
    ...split,
    builder: {
      ...createEditBuilder(files),
      edits: edits.map((edit) => ({ ...edit, text: edit.text.replaceAll('\r\n', '\n') })),
    },
  };
}

export function* splitRoot(knot: Knot): Iterable<Candidate> {
  for (const node of knot.cycle.nodes)
    if (node.kind === 'provider')
      yield {
        goal: `give \`${withoutRegistry(node.id)}\` a root of its own`,
        attempt: () => splitAfterHoist(knot, node),
      };
}
