// A wait for a module is one for all that is in it.
import { derivedOf, waitsFor, type Declared, type Module, type Reference } from '../../../../parser/index.js';
import { ANY } from '../shape.js';
import { holdsReads, isObject, movedObjects, nodeOf } from './call-waits.js';
import { isInside, type Home } from './homes.js';
import { carry } from './ports.js';
import { gainsOf, homeOf, type BorderValue, type Moved, type Rewiring } from './rewiring.js';
import { moduleReadWhole } from './values.js';
import { addWaits, borderValueOfWait, lastMembersOf, waitChangeOf, waitEntries } from './waits.js';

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
    const borderValue = borderValueOfWait(rewiring, moved);
    const description = `Has what reads this module as a whole wait for ${moved.address} too. Its value has no meaning.`;
    gainsOf(rewiring, home).keptVariables.add(carry(rewiring, { ...borderValue, description }, home));
  }
}

function waitForAll(home: Home, addresses: readonly string[]): BorderValue {
  const wait = addresses.length > 2 ? `\n${addresses.join(',\n')},\n` : addresses.join(', ');
  const description = `Name this in depends_on to wait for a part of ${home.path}. Its value has no meaning.`;
  return {
    home,
    code: `[${wait}]`,
    wait,
    names: ['ready'],
    description,
    shape: ANY,
    isEphemeral: false,
    isLoose: false,
  };
}

/**
 * Has a `depends_on` name what a module holds now, where a wait for what arrives would make a cycle or defer a read.
 * Says whether it did.
 */
export function narrowWaitForModule(rewiring: Rewiring, holder: Declared, reference: Reference): boolean {
  const home = reference.role === 'depends_on' ? moduleReadWhole(rewiring, holder, reference) : undefined;
  if (!home || !isInside(rewiring.destination, home) || isInside(homeOf(rewiring, holder), home)) return false;
  const [waiter] = nodeOf(rewiring, holder, 'expand');
  const arriving = movedObjects(rewiring).filter(({ from }) => !isInside(from, home));
  const nodes = arriving.flatMap((each) => nodeOf(rewiring, each, 'close'));
  if (!waiter) return false;
  const closesLoop = nodes.some((node) => waitsFor(node, waiter));
  const defersRead = holdsReads(holder) && nodes.some((node) => !waitsFor(waiter, node));
  if (!closesLoop && !defersRead) return false;
  const members = lastMembersOf(home);
  const leaving = members.filter(({ declaration }) => rewiring.moved.has(declaration));
  const staying = members.filter((each) => !leaving.includes(each)).map(({ declaration }) => declaration.address);
  const entries = [
    ...(staying.length ? [carry(rewiring, waitForAll(home, staying), homeOf(rewiring, holder))] : []),
    ...waitEntries(rewiring, holder, leaving, true),
  ];
  waitChangeOf(rewiring, holder.declaration).replaced.set(reference, entries);
  return true;
}
