import {
  addToGroup,
  idInside,
  isWithinModule,
  nodesOfKind,
  parentModule,
  reachable,
  type Edge,
  type Graph,
  type GraphNode,
} from '../../parser/index.js';
import { creationOf } from '../compare/index.js';
import { listed } from '../editing/index.js';
import type { Creation } from '../knowledge/index.js';
import { editable, unfit, waitInside, type Proposal } from '../refactors/index.js';
import { timingOf, type ReadTiming, type Run } from '../predict/index.js';
import { harmOfDeferring, type Harm } from './late-values.js';
import { ownNodes, type DeclaredNode } from './own-nodes.js';
import type { Rule } from './rule.js';

const FREED_IN_TURN: readonly (readonly Creation[])[] = [['never'], ['never', 'possible']];

/** The enclosing call whose own `depends_on` defers the read. */
function deferringCall(graph: Graph, read: GraphNode, { reason, chain }: ReadTiming): GraphNode | undefined {
  const [, first, second] = chain;
  const call = first && reason === 'dependency_pending' ? graph.byId.get(first.node) : undefined;
  if (!call || !isWithinModule(read.module, call.module)) return undefined;
  return call.needs.some(({ kind, to }) => kind === 'explicit' && to.id === second?.node) ? call : undefined;
}

/** Frees the lookups that surely do not need the wait. Only if there is none, also those that are not known to. */
function freeReads(run: Run, call: DeclaredNode, edges: readonly Edge[], deferred: readonly ReadTiming[]): Proposal {
  const { graph } = run.configuration;
  const targets = edges.map(({ to }) => to);
  // A lookup whose arguments come from what the call waits for is probably why it waits.
  const fed = reachable(targets, 'neededBy', ({ kind }) => kind === 'implicit');
  const awaited = [...reachable(targets, 'needs')];
  const isAtMost = (lookup: GraphNode, allowed: readonly Creation[]): boolean =>
    !fed.has(lookup) && awaited.every((creator) => allowed.includes(creationOf(run, lookup, creator)));
  const lookups = deferred
    .flatMap(({ id }) => graph.byId.get(id) ?? [])
    .filter(({ module }) => module === call.node.module);
  const allowed = FREED_IN_TURN.find((each) => lookups.some((lookup) => isAtMost(lookup, each)));
  if (!allowed) return unfit('each read may need the wait');
  return waitInside(
    run.configuration,
    editable(call),
    edges,
    (node) => node.kind !== 'data' || !isAtMost(node, allowed),
  );
}

function describe(module: string, deferred: readonly ReadTiming[], harm: Harm | undefined): string {
  const names = deferred.map(({ id }) => idInside(module, id));
  const reads = `${listed(names, 2)} ${names.length > 1 ? 'are' : 'is'} read during apply`;
  const outcome = harm?.outcome ?? 'Nothing that forces a replacement uses the result.';
  return `This \`depends_on\` holds back all of \`${module}\`. Whenever what it names has a pending change, ${reads}. ${outcome}`;
}

export const moduleDependsOn: Rule = {
  name: 'module-depends-on',
  about: '`depends_on` on a module call defers the data sources inside',
  remedy: 'Pass the one value that the module needs, so that its data sources are read during plan again.',
  details: [
    'They are read during apply whenever its target has a pending change. Fix: `narrow-depends-on`, which keeps the wait for resources, and for each lookup that the target feeds or whose object it may create.',
    'It is a warning where a result reaches a `count`, a `for_each`, a provider, a module without source, or an argument that may replace its resource. It is a note where the results reach only outputs, ignored arguments and what is updated in place, such as tags and policy documents.',
  ],
  severity: 'warning',
  *check({ configuration, firstApply, onCycles }) {
    const calls = ownNodes(configuration, 'module').filter(
      ({ node }) => !onCycles.has(node) && !node.missing && node.needs.some(({ kind }) => kind === 'explicit'),
    );
    if (!calls.length) return;
    const deferredBy = new Map<string, ReadTiming[]>();
    const holding = new Set(calls.map(({ node }) => node.module));
    const isHeld = (path: string): boolean => !!path && (holding.has(path) || isHeld(parentModule(path)));
    for (const node of nodesOfKind(configuration.graph, 'data').filter(({ module }) => isHeld(module))) {
      const timing = timingOf(firstApply, node);
      const call = deferringCall(configuration.graph, node, timing);
      if (call) addToGroup(deferredBy, call.id, timing);
    }
    for (const call of calls) {
      const deferred = deferredBy.get(call.node.id) ?? [];
      const span = call.declaration.block.attributes.get('depends_on');
      if (!deferred[0] || !span) continue;
      const edges = call.node.needs.filter(({ kind }) => kind === 'explicit');
      const reads = deferred.flatMap(({ id }) => configuration.graph.byId.get(id) ?? []);
      const harm = harmOfDeferring(firstApply, reads);
      const told = deferred.toSorted((a, b) => Number(b.id === harm?.read.id) - Number(a.id === harm?.read.id));
      yield {
        severity: harm ? 'warning' : 'note',
        node: call.node.id,
        span,
        chain: told[0]?.chain,
        message: describe(call.node.module, told, harm),
        attempts: [() => freeReads(firstApply, call, edges, deferred)],
      };
    }
  },
};
