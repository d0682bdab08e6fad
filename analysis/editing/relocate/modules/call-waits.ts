// A call's `depends_on` holds for all that is in its module.
import {
  reachable,
  vertexId,
  waitsFor,
  type Declaration,
  type Declared,
  type GraphNode,
  type Reference,
  type Scope,
} from '../../../../parser/index.js';
import { callOf, isInside, wayBetween, type Home } from './homes.js';
import { type Moved, type Rewiring } from './rewiring.js';
import { addWaits, awaitedBy, waitChangeOf, waitEntries, type Awaited } from './waits.js';

export const isObject = ({ kind }: Declaration): boolean => ['resource', 'data', 'module', 'ephemeral'].includes(kind);

export const movedObjects = ({ moved }: Rewiring): Moved[] =>
  [...moved.values()].filter((each) => isObject(each.declaration));

function waitsOfCall(home: Home): Awaited[] {
  const caller = home.scope?.caller;
  const references = caller?.call.references.filter(({ role }) => role === 'depends_on') ?? [];
  return caller ? awaitedBy(caller.scope, references) : [];
}

/** What leaves a module takes the waits of its call along. */
export function keepWaitsOfCalls(rewiring: Rewiring): void {
  for (const moved of movedObjects(rewiring)) {
    const all = wayBetween(moved.from, rewiring.destination).left.flatMap(waitsOfCall);
    const waits = all.filter(({ reference }) => !reference || !rewiring.loosened.has(reference));
    addWaits(rewiring, moved.declaration, waitEntries(rewiring, moved, waits, true));
  }
}

export function nodeOf(
  { configuration }: Rewiring,
  { scope, declaration }: Declared,
  role: 'expand' | 'close',
): GraphNode[] {
  const { byId } = configuration.graph;
  const id = scope.prefix + declaration.address;
  const node = (declaration.kind === 'module' ? byId.get(vertexId(id, role)) : undefined) ?? byId.get(id);
  return node ? [node] : [];
}

const hasReads = ({ module, children }: Scope): boolean =>
  !module ||
  module.typeGroups.some(({ members }) => members.some(({ kind }) => kind === 'data')) ||
  [...children.values()].some(hasReads);

export function holdsReads({ scope, declaration }: Declared): boolean {
  const child = declaration.kind === 'module' ? scope.children.get(declaration.name) : undefined;
  return declaration.kind === 'data' || (!!child && hasReads(child));
}

/** The blocks that stay in a module and must be told of a wait. The others have it through these. */
function firstMembersOf({ moved }: Rewiring, { module }: Home): Declaration[] {
  const stays = (declaration: Declaration | undefined): boolean =>
    !!declaration && isObject(declaration) && !moved.has(declaration);
  const followsAnother = ({ references, address }: Declaration): boolean =>
    references.some(({ target }) => target !== address && stays(module.declarations.get(target)));
  return [...module.declarations.values()].filter((each) => {
    if (!stays(each) && each.kind !== 'output') return false;
    return each.kind === 'data' || each.kind === 'module' || !followsAnother(each);
  });
}

/**
 * Hands an entry of a call's `depends_on` to the blocks inside, where it would make a cycle with what arrives, or defer
 * a read that arrives. Gives those entries.
 */
export function pushWaitsDown(rewiring: Rewiring): Set<Reference> {
  const pushed = new Set<Reference>();
  for (const home of rewiring.homes.values()) {
    const [call, { scope }] = [callOf(home), home];
    const waits = waitsOfCall(home);
    if (!call || !scope || !waits.length || !isInside(rewiring.destination, home)) continue;
    const arriving = movedObjects(rewiring).filter(({ from }) => !isInside(from, home));
    const starts = arriving.flatMap((each) => nodeOf(rewiring, each, 'expand'));
    const followers = reachable(starts, 'neededBy');
    for (const awaited of waits) {
      const [node] = nodeOf(rewiring, awaited, 'close');
      const isNewTo = (read: Moved): boolean =>
        read.declaration.kind === 'data' ||
        !nodeOf(rewiring, read, 'expand').every((start) => node && waitsFor(start, node));
      const isHarmful = (node && followers.has(node)) || arriving.filter(holdsReads).some(isNewTo);
      if (!isHarmful || !awaited.reference) continue;
      pushed.add(awaited.reference);
      waitChangeOf(rewiring, call).replaced.set(awaited.reference, []);
      for (const declaration of firstMembersOf(rewiring, home))
        addWaits(rewiring, declaration, waitEntries(rewiring, { scope, declaration }, [awaited], true));
    }
  }
  return pushed;
}
