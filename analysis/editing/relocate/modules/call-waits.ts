// A call's `depends_on` holds for all that is in its module, and a wait for the module is one for all that is in it.
import {
  derivedOf,
  reachable,
  vertexId,
  waitsFor,
  type Declaration,
  type Declared,
  type GraphNode,
  type Module,
  type Reference,
  type Scope,
} from '../../../../parser/index.js';
import { callOf, isInside, wayBetween, type Home } from './homes.js';
import { carry } from './ports.js';
import { gainsOf, homeOf, type Moved, type Rewiring } from './rewiring.js';
import { moduleReadWhole } from './values.js';
import { addWaits, awaitedBy, cargoOfWait, waitChangeOf, waitEntries, type Awaited } from './waits.js';

const isObject = ({ kind }: Declaration): boolean => ['resource', 'data', 'module', 'ephemeral'].includes(kind);

const movedObjects = ({ moved }: Rewiring): Moved[] => [...moved.values()].filter((each) => isObject(each.declaration));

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

function nodeOf({ configuration }: Rewiring, { scope, declaration }: Declared, role: 'expand' | 'close'): GraphNode[] {
  const { byId } = configuration.graph;
  const id = scope.prefix + declaration.address;
  const node = (declaration.kind === 'module' ? byId.get(vertexId(id, role)) : undefined) ?? byId.get(id);
  return node ? [node] : [];
}

const hasReads = ({ module, children }: Scope): boolean =>
  !module ||
  module.typeGroups.some(({ members }) => members.some(({ kind }) => kind === 'data')) ||
  [...children.values()].some(hasReads);

function holdsReads({ scope, declaration }: Declared): boolean {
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

/** The addresses that another object of the module waits for as a whole. */
function awaitedObjects({ declarations }: Module): Set<string> {
  const awaited = new Set<string>();
  for (const { address, references } of [...declarations.values()].filter(isObject))
    for (const { target, output } of references) if (target !== address && output === undefined) awaited.add(target);
  return awaited;
}

/** What leaves a module, and is not waited for by anything that stays or by another that leaves. */
function lostBy(rewiring: Rewiring, home: Home): Moved[] {
  if (isInside(rewiring.destination, home)) return [];
  const leaving = movedObjects(rewiring).filter(({ from }) => isInside(from, home));
  const isAwaited = ({ from, declaration }: Moved): boolean =>
    derivedOf(from.module, awaitedObjects).has(declaration.address);
  return leaving.filter((each) => !isAwaited(each));
}

/** What waited for a module as a whole still waits for what leaves it. */
export function keepWaitForModule(rewiring: Rewiring, holder: Declared, reference: Reference): void {
  const home = moduleReadWhole(rewiring, holder, reference);
  if (!home || isInside(homeOf(rewiring, holder), home) || rewiring.loosened.has(reference)) return;
  const { scope, declaration } = holder;
  // Nothing comes after a root's output.
  if (declaration.kind === 'output' && !scope.caller) return;
  const lost = lostBy(rewiring, home);
  if (reference.role === 'depends_on' || declaration.kind === 'resource' || declaration.kind === 'output') {
    addWaits(rewiring, declaration, waitEntries(rewiring, holder, lost, true));
    return;
  }
  // Such a reader has no `depends_on`, or one that would defer a read. A module waits for its inputs, read or not.
  for (const moved of lost) {
    const cargo = cargoOfWait(rewiring, moved);
    const description = `Has what reads this module as a whole wait for ${moved.address} too. Its value has no meaning.`;
    gainsOf(rewiring, home).keptVariables.add(carry(rewiring, { ...cargo, description }, home));
  }
}
