import {
  parseAddress,
  printModule,
  reachable,
  type Configuration,
  type Declaration,
  type GraphNode,
} from '../../../parser/index.js';
import { isEditable, unfit } from '../proposal.js';

/** Which of the root's declarations go where. A module call goes as a whole. */
export interface Partition {
  readonly moved: ReadonlySet<Declaration>;
  /** Variables, locals, data sources and providers that both roots have. They own nothing, so a copy is harmless. */
  readonly copied: ReadonlySet<Declaration>;
}

export const isManaged = ({ kind }: Declaration): boolean => kind === 'resource' || kind === 'module';

export function partition(configuration: Configuration, provider: GraphNode): Partition {
  const { graph, declared, root } = configuration;
  const unitOf = (node: GraphNode): Declaration | undefined =>
    node.module
      ? root.module?.declarations.get(printModule(parseAddress(node.module).module.slice(0, 1)))
      : declared[node.index]?.declaration;
  const unitsOf = (nodes: Iterable<GraphNode>): Set<Declaration> =>
    new Set([...nodes].flatMap((node) => unitOf(node) ?? []));
  const unitIs = (node: GraphNode, test: (unit: Declaration) => boolean): boolean => {
    const unit = unitOf(node);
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
  const moved = closure(users, 'neededBy', (unit) => staying.has(unit));
  const needed = closure(moved, 'needs', isManaged);
  const copied = new Set([...needed].filter((unit) => !moved.has(unit)));
  if (![...moved, ...copied].every((declaration) => isEditable({ scope: root, declaration })))
    unfit('some of the code is overridden or in JSON');
  return { moved, copied };
}
