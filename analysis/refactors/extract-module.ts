// Two modules that need each other as wholes. The resources that bind them go to a third, which can lie between.
import {
  addToGroup,
  distinct,
  reachable,
  referencesOf,
  type Declaration,
  type Edge,
  type GraphNode,
  type Scope,
} from '../../parser/index.js';
import { isWaitOfWholes } from '../compare/index.js';
import { mayCreate } from '../cycles/index.js';
import { createEditBuilder, freshName, Immovable, listed, slug } from '../editing/index.js';
import { acrossModules } from './move/across-modules.js';
import { isMovable } from './move/selected.js';
import type { Original } from './other-roots.js';
import { assuming, RISK, type Knot, type Proposal, type Refactor } from './proposal.js';
import { inapplicable, unfit } from './unfit.js';

/** The waits on a cycle that treat one module as a whole. */
interface Binding {
  readonly scope: Scope;
  /** Whether others wait for all of it. Otherwise all of it waits for them. */
  readonly isAwaited: boolean;
  readonly edges: readonly Edge[];
}

function bindingsOf({ configuration, edges }: Knot): Binding[] {
  const [awaited, waiting] = [new Map<string, Edge[]>(), new Map<string, Edge[]>()];
  for (const edge of edges.filter(isWaitOfWholes)) {
    const { from, to, kind } = edge;
    if (!from.module || !to.module || from.module === to.module) continue;
    if (to.role === 'close') addToGroup(awaited, to.module, edge);
    if (from.role === 'expand' && kind === 'explicit') addToGroup(waiting, from.module, edge);
  }
  return [awaited, waiting].flatMap((groups) =>
    [...groups].flatMap(([path, own]) => {
      const scope = configuration.scopes.get(path);
      return scope?.module ? { scope, isAwaited: groups === awaited, edges: own } : [];
    }),
  );
}

/** What cannot keep those waits, since it needs the waiters or the awaited need it. */
function boundNodes({ isAwaited, edges }: Binding): Set<GraphNode> {
  const others = edges.map(({ from, to }) => (isAwaited ? from : to));
  return reachable(others, isAwaited ? 'neededBy' : 'needs', (edge) => !edges.includes(edge));
}

function leaversOf({ configuration }: Knot, binding: Binding): Declaration[] {
  const { scope } = binding;
  const own = [...boundNodes(binding)].flatMap(({ index }) => {
    const declared = configuration.declared[index];
    return declared?.scope === scope && isMovable(declared.declaration) ? declared.declaration : [];
  });
  const leavers = new Set(own);
  const members = [...(scope.module?.declarations.values() ?? [])].filter(isMovable);
  const holdsObjects = (all: readonly Declaration[]): boolean => all.some(({ kind }) => kind !== 'data');
  const leaving = members.filter((member) => leavers.has(member));
  const staying = members.filter((member) => !leavers.has(member));
  return holdsObjects(leaving) && holdsObjects(staying) ? leaving : inapplicable();
}

/** What the leavers waited for with their module, though it does not need them. */
function forgone({ configuration }: Knot, { scope, edges }: Binding, leaving: readonly Declaration[]): string[] {
  const follow = (edge: Edge): boolean => !edges.includes(edge);
  const leavers = configuration.graph.nodes.filter(({ index }) => {
    const declared = configuration.declared[index];
    return declared?.scope === scope && leaving.includes(declared.declaration);
  });
  const ordered = new Set([...reachable(leavers, 'neededBy', follow), ...reachable(leavers, 'needs', follow)]);
  const awaited = reachable(
    edges.map(({ to }) => to),
    'needs',
    follow,
  );

  return [...awaited].filter((node) => mayCreate(node) && !ordered.has(node)).map(({ id }) => id);
}

function extract(before: Original, knot: Knot, binding: Binding): Proposal {
  const { scope, isAwaited, edges } = binding;
  const { caller } = scope;
  if (!caller?.scope.module) return inapplicable();
  const leaving = leaversOf(knot, binding);
  const others = distinct(edges.map(({ from, to }) => (isAwaited ? from : to).module));
  const wanted = slug(`${caller.call.name} ${others[0]?.split('.').at(-1) ?? ''}`);
  const name = freshName(createEditBuilder(before.configuration.files), caller.scope.module, 'module.', wanted);
  const path = `${caller.scope.prefix}module.${name}`;
  const departures = leaving.map((declaration) => ({ scope, declaration, to: { path, address: declaration.address } }));
  const move = acrossModules(before, departures, new Set(edges.flatMap(referencesOf)));

  const [blocks, rest] = [
    listed(
      leaving.map(({ address }) => address),
      2,
    ),
    listed(others, 2),
  ];
  const proposal: Proposal = {
    ...move,
    kind: 'extract-module',
    subject: `${scope.path}-${isAwaited ? 'after' : 'before'}`,
    title: `Move ${blocks} from \`${scope.path}\` into a new module, \`${path}\``,
    summary: isAwaited
      ? `${rest} can then come after all of \`${scope.path}\`, and the new module after both. ${move.summary}`
      : `All of \`${scope.path}\` can then come after ${rest}, and the new module before both. ${move.summary}`,
    costs: [
      isAwaited ? `${rest} no longer waits for ${blocks}.` : `${blocks} no longer waits for ${rest}.`,
      ...move.costs,
    ],
    risk: Math.max(move.risk, RISK.readdresses),
    endsLoop: true,
  };
  const lost = isAwaited ? [] : forgone(knot, binding, leaving);
  if (!lost.length) return proposal;
  const assumption = `It assumes that ${blocks} need not wait for ${listed(lost, 2)}.`;
  return assuming({ ...proposal, risk: RISK.readdresses + 0.5 }, [assumption]);
}

export const extractModule = (before: Original): Refactor =>
  function* (knot) {
    for (const binding of bindingsOf(knot)) {
      const attempt = (): Proposal => {
        try {
          return extract(before, knot, binding);
        } catch (error) {
          if (error instanceof Immovable) unfit(error.message, error.span);
          throw error;
        }
      };
      yield { goal: `move a part of \`${binding.scope.path}\` into a third module`, attempt };
    }
  };
