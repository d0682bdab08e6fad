// A plan's JSON has no local values, and leaves out the references in `dynamic`, `lifecycle` and `connection` blocks.
import { distinct, isWithinModule, nodesOfKind, reachable, type GraphNode } from '../../parser/index.js';
import { buildApplyGraph, type ApplyGraph } from './build-apply-graph.js';
import { isCreator, isDestroyer, type Action } from './build.js';
import { hidesFlags } from './hidden-flags.js';

const MOST_SUSPECTS = 5;

function vertices({ graph, actions }: ApplyGraph, isWanted: (action: Action) => boolean): GraphNode[] {
  return [...actions.values()].filter(isWanted).flatMap(({ node }) => graph.byId.get(node.id) ?? []);
}

/**
 * References alone make no loop, or there would be no plan. So a loop leaves a destroyer for something with unseen
 * references, and comes back by a creator that the source allows that to refer to.
 */
function behindDestroyers(applied: ApplyGraph): string[] {
  const { actions, run } = applied;
  const resourceOf = ({ id }: GraphNode): string => actions.get(id)?.instance.resource ?? id;
  const creators = new Set(vertices(applied, isCreator));
  const destroyers = vertices(applied, isDestroyer);
  const open = [...reachable(destroyers, 'needs')].filter((node) => node.kind === 'local' || creators.has(node));
  const leadingThere = reachable(open, 'neededBy');
  const waiters = reachable(
    destroyers.filter((node) => leadingThere.has(node)),
    'neededBy',
  );
  const returning = distinct([...waiters].filter((node) => creators.has(node)).map(resourceOf));

  const suspects: string[] = [];
  for (const id of returning.length ? new Set(open.map(resourceOf)) : []) {
    const declared = run.wiring.graph.byId.get(id);
    const dependents = new Set([...reachable(declared ? [declared] : [], 'neededBy')].map((node) => node.id));
    if (returning.some((resource) => !dependents.has(resource))) suspects.push(id);
    if (suspects.length === MOST_SUSPECTS) break;
  }
  return suspects;
}

/** A loop through `(execute checks)` needs a resource that waits for all of the module that holds the check. */
function behindChecks(applied: ApplyGraph, modulesWithChecks: readonly string[]): string[] {
  const creators = vertices(applied, (action) => isCreator(action) && action.node.kind === 'resource');
  const awaited = reachable(creators, 'needs');
  const locals = nodesOfKind(applied.graph, 'local').filter((node) => awaited.has(node));
  const lookups = vertices(
    applied,
    ({ does, instance }) => does === 'read' && modulesWithChecks.includes(instance.module),
  );
  const mayBeAwaited = (lookup: GraphNode): boolean =>
    awaited.has(lookup) ||
    locals.some(({ module }) => module !== lookup.module && isWithinModule(lookup.module, module));
  // Nothing may refer to the data source of a check.
  const mayBeInCheck = ({ neededBy }: GraphNode): boolean => neededBy.every(({ kind }) => kind === 'structure');
  return lookups.filter((lookup) => mayBeInCheck(lookup) && mayBeAwaited(lookup)).map(({ id }) => id);
}

/** The JSON names the provider of a removed object without its alias, and another configuration may wait for the destroy. */
export function suspectsOfUnseenAliases(applied: ApplyGraph): string[] {
  const { graph, actions, run } = applied;
  const removed = [...actions.values()].filter(
    (action) => isDestroyer(action) && !run.wiring.graph.byId.has(action.instance.resource),
  );
  const configured = removed.length ? nodesOfKind(graph, 'provider') : [];
  return configured.flatMap((provider) => {
    const awaited = new Set([...reachable([provider], 'needs')].map(({ id }) => id));
    const mayBeItsUser = ({ instance: { storedProvider = provider.id } }: Action): boolean =>
      provider.id !== storedProvider && provider.id.includes(storedProvider);
    return removed
      .filter((action) => mayBeItsUser(action) && awaited.has(action.node.id))
      .map(({ instance }) => instance.address);
  });
}

/** For a plan without its source: where something that the JSON does not show may close a loop. */
export function suspectsOfUnseenReferences(applied: ApplyGraph, modulesWithChecks: readonly string[]): string[] {
  const { run } = applied;
  // A loop may rest on a hidden flag as well.
  const tried = hidesFlags(run) ? buildApplyGraph({ ...run, triesHiddenFlags: true }) : applied;
  return [...behindDestroyers(tried), ...behindChecks(applied, modulesWithChecks)];
}
