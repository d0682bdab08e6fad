import {
  addNode,
  modulePathOf,
  printKey,
  providerNodeOf,
  remembered,
  type Cause,
  type EdgeKind,
  type GraphNode,
  type InstanceKey,
  type InstanceOperation,
  type OpenGraph,
} from '../../parser/index.js';
import type { ApplyRun, PlannedInstance } from './run.js';

/** The vertex that does one thing to one instance. */
export interface Action {
  readonly node: GraphNode;
  readonly instance: PlannedInstance;
  readonly does: InstanceOperation['does'];
  /** For a destroyer: whether it comes after what would otherwise wait for it. */
  readonly isCreateFirst: boolean;
  /** One of the two destroyers of an object whose flag is hidden, of which Terraform has only one. */
  readonly isSupposed: boolean;
}

/** Vertices that wait, or are waited for, alike. Many get one vertex that stands for them, so edges never multiply. */
export type Party = readonly GraphNode[];

export interface Wait {
  readonly from: Party;
  readonly to: Party;
  readonly kind: EdgeKind;
  readonly cause: Cause;
  /**
   * Set on a destroyer's stored dependencies, which Terraform connects in a random order. Between two providers the edge
   * is optional: it is left out if it closes a loop with those that are there by then.
   */
  readonly shuffled?: 'required' | 'optional';
}

/** Actions of one resource that are alike in kind. */
export interface Team {
  readonly first: Action;
  readonly party: Party;
}

/**
 * `changers` are the creators without those that only check a condition. `heirs` are destroyers that are supposed to lack
 * the flag, and would have inherited it from any dependent. An instance with a key need not have, so it is no heir.
 */
export type TeamKind = 'creators' | 'changers' | 'destroyers' | 'create-first destroyers' | 'heirs';

/** What the steps work on together. */
export interface ApplyBuild {
  readonly run: ApplyRun;
  /** Only the vertices. Edges are drawn from `waits` at the end. */
  readonly vertices: OpenGraph;
  /** The vertex for each of the plan graph's, by its index there. */
  readonly twins: GraphNode[];
  readonly actions: Map<GraphNode, Action>;
  readonly teams: Map<string, { readonly first: Action; readonly party: GraphNode[] }>;
  /** For each resource that is changed, the call that holds it. */
  readonly moduleOf: Map<string, string>;
  waits: Wait[];
}

export const BY_TERRAFORM: Cause = { kind: 'terraform' };

export const isDestroyer = ({ does }: Action): boolean => does === 'destroy' || does === 'destroy-old';
export const isCreator = ({ does }: Action): boolean => does === 'create' || does === 'update' || does === 'read';

const teamKey = (kind: TeamKind, resource: string, moduleInstance = '*', key = '*'): string =>
  `${kind} ${resource} ${moduleInstance} ${key}`;

function kindOf(action: Action): TeamKind {
  if (!isDestroyer(action)) return 'creators';
  if (action.isCreateFirst) return 'create-first destroyers';
  return action.isSupposed && action.instance.parsed.key === undefined ? 'heirs' : 'destroyers';
}

export function joinTeams({ teams, moduleOf }: ApplyBuild, action: Action): void {
  const { resource, module, moduleInstance, parsed } = action.instance;
  const kind = kindOf(action);
  const keys = kind === 'creators' && parsed.key !== undefined ? ['*', printKey(parsed.key)] : ['*'];
  const join = (team: string): void => {
    remembered(teams, team, () => ({ first: action, party: [] })).party.push(action.node);
  };
  moduleOf.set(resource, module);
  for (const place of moduleInstance === module ? ['*'] : ['*', moduleInstance]) {
    for (const key of keys) join(teamKey(kind, resource, place, key));
    if (kind === 'creators' && action.does !== 'check') join(teamKey('changers', resource, place));
  }
}

/** A resource's actions as `viewer` sees them: one instance of a module call never sees those of another. */
export function teamOf(
  { teams, moduleOf }: ApplyBuild,
  kind: TeamKind,
  resource: string,
  viewer?: PlannedInstance,
  key?: InstanceKey,
): Team | undefined {
  const module = moduleOf.get(resource);
  if (module === undefined) return undefined;
  const place = viewer?.module === module && viewer.moduleInstance !== module ? viewer.moduleInstance : undefined;
  return teams.get(teamKey(kind, resource, place, key === undefined ? undefined : printKey(key)));
}

export function configurationNode({ run }: ApplyBuild, { resource }: PlannedInstance): GraphNode | undefined {
  return run.wiring.graph.byId.get(resource);
}

/** The provider that the configuration names, or else the one that the state remembers. */
export function providerOf(build: ApplyBuild, instance: PlannedInstance): GraphNode | undefined {
  const configured = providerNodeOf(configurationNode(build, instance));
  if (configured) return build.twins[configured.index];
  const id = instance.storedProvider;
  return id === undefined ? undefined : addNode(build.vertices, id, 'provider', modulePathOf(id));
}
