import { reachable, type Configuration, type Declaration, type GraphNode } from '../../../parser/index.js';
import { isManaged, storedPathsIn, unitOf } from '../../editing/index.js';
import { unfit } from '../unfit.js';

/** The root's declarations that use the provider, and those that depend on them and that it can do without. */
export function leavingWith(configuration: Configuration, provider: GraphNode): Set<Declaration> {
  const { graph } = configuration;
  const unitsOf = (nodes: Iterable<GraphNode>): Set<Declaration> =>
    new Set([...nodes].flatMap((node) => unitOf(configuration, node) ?? []));
  const unitIs = (node: GraphNode, test: (unit: Declaration) => boolean): boolean => {
    const unit = unitOf(configuration, node);
    return !!unit && test(unit);
  };
  const nodesOf = (units: ReadonlySet<Declaration>): GraphNode[] =>
    graph.nodes.filter((node) => unitIs(node, (unit) => units.has(unit)));
  /** Grows a set of units along edges until it is closed, never entering `barred`. */
  const closure = (
    start: Set<Declaration>,
    direction: 'needs' | 'neededBy',
    barred: (unit: Declaration) => boolean,
  ): Set<Declaration> => {
    const isOpen = (node: GraphNode): boolean => !unitIs(node, (unit) => !start.has(unit) && barred(unit));
    const grown = unitsOf(
      reachable(nodesOf(start), direction, (edge) => isOpen(direction === 'needs' ? edge.to : edge.from)),
    );
    return grown.size > start.size ? closure(grown, direction, barred) : grown;
  };

  const users = unitsOf(provider.neededBy.filter(({ kind }) => kind === 'provider').map(({ from }) => from));
  const staying = closure(unitsOf([provider]), 'needs', (unit) => users.has(unit));
  if (provider.module || ![...staying].some(isManaged))
    unfit('the provider does not come from a resource that can stay');
  if (provider.needs.some(({ to }) => unitIs(to, (unit) => users.has(unit))))
    unfit('the provider is configured from its own users');
  // An object that holds a relative path would be changed by the move itself.
  return closure(users, 'neededBy', (unit) => staying.has(unit) || storedPathsIn(configuration, unit).length > 0);
}
