import { reachable, withoutInstanceKeys, type GraphNode, type Span } from '../../parser/index.js';
import { lifecycleFlag, listed } from '../refactors/index.js';
import {
  changeOf,
  firstHop,
  hopsOf,
  instancesOfNode,
  timingOf,
  type Change,
  type Doubt,
  type Run,
} from '../timing/index.js';

export interface Effect {
  readonly id: string;
  readonly effect: 'replaced' | 'changed' | 'may-change' | 'deferred' | 'ignored' | 'waits';
  /** The arguments through which it arrives, or at which `ignore_changes` stops it. */
  readonly attributes: readonly string[];
  readonly explanation: string;
  /** Set when the change surely replaces nothing. */
  readonly inPlace?: boolean;
  readonly span: Span | undefined;
}

export interface Impact {
  readonly replace: readonly string[];
  readonly effects: readonly Effect[];
  /** Resources whose `prevent_destroy` aborts the plan, or does if the provider replaces them. */
  readonly preventDestroy: readonly { readonly id: string; readonly certain: boolean }[];
  /** Resources that take on `create_before_destroy` from something that depends on them. */
  readonly createBeforeDestroy: readonly { readonly id: string; readonly from: string }[];
}

const GRAVITY: readonly Change['action'][] = ['replace', 'change', 'update', 'maybe', 'none'];
const EFFECTS: readonly Effect['effect'][] = ['replaced', 'changed', 'may-change', 'deferred', 'ignored', 'waits'];

const changesOf = (run: Run, node: GraphNode): Change[] =>
  instancesOfNode(run, node)
    .map((instance) => changeOf(run, instance))
    .sort((a, b) => GRAVITY.indexOf(a.action) - GRAVITY.indexOf(b.action));

function effectOnResource(run: Run, steady: Run, node: GraphNode, targets: ReadonlySet<string>): Effect | undefined {
  const [changes, usual] = [changesOf(run, node), changesOf(steady, node)];
  const [gravest] = changes;
  if (!gravest) return undefined;
  // What changes on every run anyway is not this replacement's doing.
  const caused = (part: 'through' | 'ignored'): Map<string, Doubt> =>
    new Map(
      changes
        .flatMap((change) => [...change[part]])
        .filter(
          ([name, { trail }]) =>
            !usual.some((change) => change[part].has(name)) || hopsOf(trail).some((hop) => targets.has(hop.node)),
        ),
    );
  const [through, ignored] = [caused('through'), caused('ignored')];
  const result = (
    effect: Effect['effect'],
    doubts: ReadonlyMap<string, Doubt>,
    explain: (names: string, source: string) => string,
  ): Effect => {
    const hop = firstHop([...doubts.values()][0]?.trail);
    const attributes = [...doubts.keys()];
    return {
      id: node.id,
      effect,
      attributes,
      explanation: explain(listed(attributes), `\`${hop?.node ?? ''}\``),
      span: hop?.span ?? node.span,
    };
  };
  if (targets.has(node.id)) return result('replaced', new Map(), () => 'You chose to replace it.');
  const held = ignored.size ? ` \`ignore_changes\` holds back ${listed([...ignored.keys()])}.` : '';
  if (!through.size && ignored.size)
    return result(
      'ignored',
      ignored,
      (names, source) => `\`ignore_changes\` stops the change from ${source} at ${names}.`,
    );
  if (!through.size) return result('waits', through, () => 'It only waits. None of its arguments changes.');
  if (gravest.action === 'replace')
    return result('replaced', through, (names, source) => `${names} follows ${source}.${held}`);
  if (gravest.action === 'maybe')
    return result('may-change', through, (names) => `${names} may change: ${gravest.cause?.why ?? ''}.${held}`);
  const how =
    gravest.action === 'update' ? 'It is updated in place.' : 'The provider decides whether that replaces it.';
  return {
    ...result('changed', through, (names, source) => `${names} gets a new value from ${source}. ${how}${held}`),
    inPlace: gravest.action === 'update',
  };
}

function effectOnRead(run: Run, steady: Run, node: GraphNode): Effect | undefined {
  const { read, reason, explanation, hasInstances, chain } = timingOf(run, node);
  const usual = timingOf(steady, node);
  const isNew = read !== usual.read || reason !== usual.reason;
  if (!hasInstances) return undefined;
  const effect = !isNew ? 'waits' : read === 'apply' ? 'deferred' : 'may-change';
  return {
    id: node.id,
    effect,
    attributes: [],
    explanation: isNew ? explanation : 'It is read when it would be anyway.',
    span: chain[1]?.span ?? node.span,
  };
}

/** What replacing the addresses in `run`'s scenario changes, compared with `steady`. */
export function impactOf(run: Run, steady: Run): Impact {
  const { graph, declared } = run.configuration;
  const targets = new Set(run.scenario.replace.map(withoutInstanceKeys));
  const effects = [
    ...reachable(
      [...targets].flatMap((id) => graph.byId.get(id) ?? []),
      'neededBy',
    ),
  ]
    .flatMap(
      (node) =>
        (node.kind === 'resource'
          ? effectOnResource(run, steady, node, targets)
          : node.kind === 'data'
            ? effectOnRead(run, steady, node)
            : undefined) ?? [],
    )
    .sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));
  const has = (node: GraphNode | undefined, flag: 'prevent_destroy' | 'create_before_destroy'): boolean => {
    const block = node?.kind === 'resource' && declared[node.index]?.declaration.block;
    return !!block && lifecycleFlag(block, flag);
  };
  const mayBeReplaced = effects.filter(
    ({ effect, inPlace }) => effect === 'replaced' || effect === 'may-change' || (effect === 'changed' && !inPlace),
  );
  const affected = new Set(mayBeReplaced.map(({ id }) => id));

  // The flag spreads upstream. Affected resources go first, so that their dependencies are credited to them.
  const flagged = graph.nodes
    .filter((node) => has(node, 'create_before_destroy'))
    .sort((a, b) => Number(affected.has(b.id)) - Number(affected.has(a.id)));
  const origins = new Map(flagged.map((node) => [node, node.id]));
  for (const [node, origin] of origins) for (const { to } of node.needs) if (!origins.has(to)) origins.set(to, origin);
  return {
    replace: run.scenario.replace,
    effects,
    preventDestroy: mayBeReplaced
      .filter(({ id }) => has(graph.byId.get(id), 'prevent_destroy'))
      .map(({ id, effect }) => ({ id, certain: effect === 'replaced' })),
    createBeforeDestroy: [...origins]
      .filter(([{ kind, id }, from]) => kind === 'resource' && id !== from && (affected.has(id) || affected.has(from)))
      .map(([{ id }, from]) => ({ id, from })),
  };
}
