import {
  addNodeById,
  addToGroup,
  connect,
  createGraph,
  reachable,
  referencesOf,
  remembered,
  stepKey,
  type Attribute,
  type Block,
  type Configuration,
  type Edge,
  type Graph,
  type GraphNode,
  type Reference,
  type Span,
} from '../../parser/index.js';
import { goesPastNames, type PlanLink } from '../../parser/plan/index.js';
import { attributeStep, lifecycleFlag, lifecycleOf, stepsAfter } from '../editing/index.js';

export type Use = Pick<PlanLink, 'role' | 'argument' | 'key' | 'attribute' | 'isPart'> & { readonly span?: Span };

/** What an apply graph needs of the configuration, be it from source or from the links in an outline. */
export interface Wiring {
  /** The plan graph. */
  readonly graph: Graph;
  readonly usesOf: (edge: Edge) => readonly Use[];
  /** Undefined without source. */
  readonly configuration: Configuration | undefined;
}

function useOf(reference: Reference, { kind }: GraphNode): Use {
  const steps = stepsAfter(reference);
  const [first] = steps;
  // Any other object has attributes or outputs, and a name picks one of those first.
  const isValue = kind === 'variable' || kind === 'local';
  const { role } = reference;
  return {
    role: role === 'depends_on' || role === 'trigger' ? role : 'argument',
    argument: reference.attribute.split('.')[0],
    key: first?.kind === 'index' ? stepKey(first) : undefined,
    attribute: attributeStep(reference)?.name,
    isPart: (isValue ? steps.length > 0 : goesPastNames(steps, 1)) || undefined,
    span: reference,
  };
}

export function wiringOfSource(configuration: Configuration): Wiring {
  const known = new Map<Edge, readonly Use[]>();
  const usesOf = (edge: Edge): readonly Use[] =>
    remembered(known, edge, () => referencesOf(edge).map((reference) => useOf(reference, edge.to)));
  return { graph: configuration.graph, usesOf, configuration };
}

const EDGE_KINDS = {
  argument: 'implicit',
  trigger: 'implicit',
  depends_on: 'explicit',
  provider: 'provider',
  structure: 'structure',
} as const;

export function wiringOfLinks(links: readonly PlanLink[]): Wiring {
  const graph = createGraph();
  const uses = new Map<Edge, Use[]>();
  const nodeOf = (id: string): GraphNode => addNodeById(graph, id);
  for (const link of links) {
    const edge = connect(graph, nodeOf(link.from), nodeOf(link.to), EDGE_KINDS[link.role], { kind: 'drawn' });
    if (edge.kind === 'implicit' || edge.kind === 'explicit') addToGroup(uses, edge, link);
  }
  return { graph, usesOf: (edge) => uses.get(edge) ?? [], configuration: undefined };
}

export function linksOf({ graph, usesOf }: Wiring): PlanLink[] {
  return graph.edges.flatMap((edge): PlanLink[] => {
    const ends = { from: edge.from.id, to: edge.to.id };
    if (edge.kind === 'provider' || edge.kind === 'structure') return [{ ...ends, role: edge.kind }];
    return usesOf(edge).map(({ role, argument, key, attribute, isPart }) => ({
      ...ends,
      role,
      argument,
      key,
      attribute,
      isPart,
    }));
  });
}

export function isResource({ kind }: GraphNode): boolean {
  return kind === 'resource' || kind === 'data';
}

export function blockOf({ configuration }: Wiring, node: GraphNode | undefined): Block | undefined {
  return node && configuration?.declared[node.index]?.declaration.block;
}

/** The place where a resource's own block says `create_before_destroy = true`. */
export function flagOf(wiring: Wiring, node: GraphNode | undefined): Attribute | undefined {
  const block = blockOf(wiring, node);
  if (!block || !lifecycleFlag(block, 'create_before_destroy')) return undefined;
  return lifecycleOf(block)?.attributes.get('create_before_destroy');
}

/** What the state gets as the dependencies of a resource, which takes in the actions that run before it changes. */
export function dependenciesInSource({ graph, configuration }: Wiring, resource: string): Set<string> {
  const awaited = configuration?.actionWaits.filter(({ from }) => from.id === resource).map(({ to }) => to) ?? [];
  return new Set([graph.byId.get(resource), ...awaited].flatMap(resourcesBehind));
}

/** The resources that a resource waits for in the configuration, however far away. */
export function resourcesBehind(node: GraphNode | undefined): string[] {
  if (!node) return [];
  return [...reachable([node], 'needs')].flatMap((other) => (other !== node && isResource(other) ? [other.id] : []));
}
