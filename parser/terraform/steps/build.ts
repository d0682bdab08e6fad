import type { NodeKind } from '../../address/index.js';
import { addNode, type Edge, type GraphNode, type OpenGraph } from '../../graph/index.js';
import type { Diagnostic } from '../../source/index.js';
import type { Declared, MissingAlias, MissingReference, Scope, SelfReference } from '../model.js';

/** What the steps work on together. */
export interface Build {
  readonly scopes: ReadonlyMap<string, Scope>;
  readonly graph: OpenGraph;
  /** Nodes by their address in the scope, which spares building an id for each reference. */
  readonly nodesByScope: Map<Scope, Map<string, GraphNode>>;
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

/** A module call's first or last vertex. Without its source, one node is both. */
export function callVertex({ graph }: Build, scope: Scope, which: 'expand' | 'close'): GraphNode | undefined {
  return graph.byId.get(scope.module ? `${scope.path} (${which})` : scope.path);
}
