import type { NodeKind } from '../../address/index.js';
import { addNode, type Edge, type GraphNode, type OpenGraph } from '../../graph/index.js';
import type { Diagnostic } from '../../source/index.js';
import type { Declared, MissingAlias, MissingReference, Scope, SelfReference } from '../model.js';

/** What the steps work on together. */
export interface Build {
  readonly scopes: ReadonlyMap<string, Scope>;
  readonly graph: OpenGraph;
  /** Each scope's nodes by the index of their declarations. A call has its first vertex here, and a provider none. */
  readonly nodesByScope: Map<Scope, (GraphNode | undefined)[]>;
  readonly declared: (Declared | undefined)[];
  readonly selfReferences: SelfReference[];
  readonly actionWaits: Edge[];
  readonly missingReferences: MissingReference[];
  readonly missingAliases: MissingAlias[];
  /** One warning for each undeclared address in each folder. */
  readonly undeclared: Map<string, Diagnostic>;
}

export function addDeclared(
  build: Build,
  id: string,
  kind: NodeKind,
  module: string,
  declared: Declared,
  missing?: 'source',
): GraphNode {
  const node = addNode(build.graph, id, kind, module, declared.declaration.span, missing);
  build.declared[node.index] = declared;
  return node;
}

/** The node of what the scope's module declares at an address. */
export function declaredNode({ nodesByScope }: Build, scope: Scope, address: string): GraphNode | undefined {
  const declaration = scope.module?.declarations.get(address);
  return declaration && nodesByScope.get(scope)?.[declaration.index];
}

export function validationVertex({ graph }: Build, variable: GraphNode): GraphNode | undefined {
  return graph.byId.get(`${variable.id} (validation)`);
}

/** A module call's first or last vertex. Without its source, one node is both. */
export function callVertex({ graph }: Build, scope: Scope, which: 'expand' | 'close'): GraphNode | undefined {
  return graph.byId.get(scope.module ? `${scope.path} (${which})` : scope.path);
}
