import { referencesOf, type Edge, type GraphNode } from '../../parser/index.js';
import { repetitionsOf, type Run } from '../predict/index.js';

/** An edge from each resource to itself where Terraform would reject the reference. It depends on the instances. */
export function rejectedSelfReferences(run: Run): Edge[] {
  const edges = new Map<GraphNode, Edge>();
  for (const self of run.configuration.selfReferences) {
    const { node, reference, rejectedFrom } = self;
    const repetitions = repetitionsOf(run, self);
    const isSure = repetitions.some(
      ({ instances }) =>
        instances.length >= rejectedFrom ||
        instances.some(
          ({ key, surelyExists }) => key === undefined && surelyExists && repetitions[0]?.form !== 'single',
        ),
    );
    const isPossible = repetitions.some(
      ({ form, instances }) => form !== 'single' && instances.some(({ key }) => key === undefined),
    );
    if (!isSure && !isPossible) continue;
    const earlier = edges.get(node);
    const unconfirmed = !isSure && (earlier?.unconfirmed ?? true);
    const sites = [...(earlier ? referencesOf(earlier) : []), reference];
    edges.set(node, {
      from: node,
      to: node,
      kind: 'implicit',
      cause: { kind: 'references', sites },
      sites,
      unconfirmed,
    });
  }
  return [...edges.values()];
}
