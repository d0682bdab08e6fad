import type { Configuration, Declared, Graph, GraphNode, Severity, Span } from '../../parser/index.js';
import type { Attempt } from '../refactors/index.js';
import type { Hop, Run } from '../timing/index.js';

export interface RuleContext {
  readonly configuration: Configuration;
  readonly firstApply: Run;
  readonly steady: Run;
  /** The scenario that the user chose. */
  readonly chosen: Run;
  readonly onCycles: ReadonlySet<GraphNode>;
  /** Pasted or a single file, so that what is absent may only be elsewhere. */
  readonly isFragment: boolean;
}

/** What a rule reports. Text has code between backticks. */
export interface Observation {
  readonly severity: Severity;
  readonly node: string;
  readonly span: Span;
  readonly message: string;
  readonly chain?: readonly Hop[];
  readonly attempts?: readonly Attempt[];
}

export interface Rule {
  readonly name: string;
  readonly about: string;
  readonly check: (context: RuleContext) => Iterable<Observation>;
}

export interface DeclaredNode extends Declared {
  readonly node: GraphNode;
}

const ownNodesOf = new WeakMap<Graph, readonly DeclaredNode[]>();

/** The declared nodes of some kinds that are the user's own. Nobody can act on a finding in a downloaded module. */
export function ownNodes({ graph, declared }: Configuration, ...kinds: readonly GraphNode['kind'][]): DeclaredNode[] {
  const all =
    ownNodesOf.get(graph) ??
    graph.nodes.flatMap((node) => {
      const own = declared[node.index];
      return own && !own.scope.downloaded ? { node, scope: own.scope, declaration: own.declaration } : [];
    });
  ownNodesOf.set(graph, all);
  return all.filter(({ node }) => kinds.includes(node.kind));
}

export function headerOf({ declaration: { span, block, kind } }: Declared): Span {
  return kind === 'local' ? span : { file: span.file, start: span.start, end: block.bodyStart };
}
