// Moves blocks from one module of a root to another.
import {
  createModuleLoader,
  groupBy,
  type Configuration,
  type Declaration,
  type Declared,
  type Import,
  type Reference,
} from '../../../../parser/index.js';
import { createEditBuilder, freshName, type EditBuilder } from '../../edit-builder.js';
import { finishEdits } from '../../finish.js';
import { applyEdits } from '../../text-edits.js';
import { recordMoves, type BlockMove } from '../moved-blocks.js';
import { refuse } from '../relocation.js';
import { keepWaitsOfCalls, pushWaitsDown } from './call-waits.js';
import { callOf, homesOf, isInside, lineageOfHome, type Home } from './homes.js';
import { abandonHomes, removeAliases, removeSettings } from './leftovers.js';
import { respellPaths } from './module-paths.js';
import { keepWaitForModule, narrowWaitForModule } from './module-waits.js';
import { completeProviderMaps } from './provider-passing.js';
import { addPairs, keepProviders } from './providers.js';
import { gainsOf, openHomes, type Moved, type Rewiring, type Surroundings, type WidenedWait } from './rewiring.js';
import { checkArrivals, checkBorder, checkLeaving, localsGoingAlong } from './selection.js';
import { unusedAfter } from './unused.js';
import { rewireValue } from './values.js';
import { rewireWaits } from './waits.js';
import { hideNewOutputs } from './whole-reads.js';
import { portsOf, writeMove } from './write.js';

export type { Home } from './homes.js';
export type { Surroundings } from './rewiring.js';

export interface ModuleMove {
  readonly builder: EditBuilder;
  /** The innermost module that holds both ends, and then those whose borders are crossed. */
  readonly homes: readonly Home[];
  readonly destination: Home;
  readonly added: { readonly variables: number; readonly outputs: number };
  readonly widenedWaits: readonly WidenedWait[];
  /** The waits of or for a whole module that now hold only for what was in it. */
  readonly narrowedWaits: ReadonlySet<Reference>;
  /** The whole addresses of the variables, outputs and local values that go. */
  readonly removed: readonly string[];
  /** The modules that are left empty, whose calls go. */
  readonly abandoned: readonly Home[];
}

function startRewiring(configuration: Configuration, moves: readonly BlockMove[], around: Surroundings): Rewiring {
  const path = moves[0]?.to.path ?? '';
  if (moves.some(({ to }) => to.path !== path)) refuse('one move has one module to go to');
  const homes = homesOf(configuration, [...moves.map(({ scope }) => scope.path), path], around.isFreeFolder);
  const homeAt = (at: string): Home => homes.get(at) ?? refuse(`\`${at}\` is no module`);
  const destination = homeAt(path);
  checkArrivals(destination, moves);
  const leaving = groupBy(moves, ({ scope }) => homeAt(scope.path));
  const top =
    lineageOfHome(destination).find((home) => [...leaving.keys()].every((from) => isInside(from, home))) ?? homeAt('');
  for (const home of openHomes({ homes, top })) {
    if (home !== top) checkBorder(home);
    around.checkShared(home);
  }

  const names = createEditBuilder(configuration.files);
  const moved = new Map<Declaration, Moved>();
  for (const [from, own] of leaving) {
    const blocks = own.map(({ declaration }) => declaration);
    checkLeaving(from, blocks);
    for (const { scope, declaration, to } of own)
      moved.set(declaration, { scope, declaration, from, address: to.address });
    for (const declaration of localsGoingAlong(from.module, blocks)) {
      const wanted = [declaration.name, `${from.name || 'root'}_${declaration.name}`];
      const address = `local.${freshName(names, destination.module, 'local.', ...wanted)}`;
      if (from.scope) moved.set(declaration, { scope: from.scope, declaration, from, address });
    }
  }
  const collected = { rewrites: [], newArguments: new Map(), waits: new Map(), gains: new Map(), carried: new Map() };
  return {
    ...around,
    configuration,
    homes,
    top,
    destination,
    moved,
    names,
    shapes: new Map(),
    widenedWaits: [],
    ...collected,
  };
}

/** An `import` block has references like a declaration, and like a check it may never be evaluated. */
const asHolder = ({ block, references }: Import): Declaration => ({
  index: -1,
  kind: 'check',
  address: 'import',
  type: '',
  name: 'import',
  span: block,
  block,
  value: undefined,
  references,
  check: undefined,
  overridden: false,
});

function holdersIn({ scope, module }: Home): Declared[] {
  const declarations = [...module.declarations.values(), ...module.imports.map(asHolder)];
  return scope ? declarations.map((declaration) => ({ scope, declaration })) : [];
}

/** Gives the waits that are narrowed. */
function rewire(rewiring: Rewiring): Set<Reference> {
  const homes = openHomes(rewiring);
  const holders = homes.flatMap(holdersIn);
  // Values come first, so that a wait can ride on one that crosses anyway.
  for (const holder of holders)
    for (const reference of holder.declaration.references)
      if (reference.role !== 'depends_on') rewireValue(rewiring, holder, reference);
  for (const moved of rewiring.moved.values()) respellPaths(rewiring, moved);

  const narrowed = pushWaitsDown(rewiring);
  for (const holder of holders) {
    for (const reference of holder.declaration.references)
      if (!narrowed.has(reference) && narrowWaitForModule(rewiring, holder, reference)) narrowed.add(reference);
    rewireWaits(rewiring, holder, narrowed);
  }
  keepWaitsOfCalls(rewiring);
  for (const holder of holders)
    for (const reference of holder.declaration.references) keepWaitForModule(rewiring, holder, reference);
  for (const holder of holders) hideNewOutputs(rewiring, holder);

  for (const moved of rewiring.moved.values()) keepProviders(rewiring, moved);
  completeProviderMaps(rewiring);
  for (const home of homes) {
    const call = callOf(home);
    if (call) addPairs(rewiring, call, gainsOf(rewiring, home).passed);
  }
  return narrowed;
}

/** All go to one module, which is made if there is none. Throws `Immovable`. */
export function relocateAcrossModules(
  configuration: Configuration,
  moves: readonly BlockMove[],
  around: Surroundings,
): ModuleMove {
  const rewiring = startRewiring(configuration, moves, around);
  const narrowedWaits = rewire(rewiring);
  // What is left with no reader shows in a first draft.
  const draft = writeMove(rewiring, new Set());
  const { load } = createModuleLoader(applyEdits(configuration.files, finishEdits(draft)), configuration.modules);
  const unused = unusedAfter(rewiring, load);
  const abandoned = abandonHomes(rewiring, load, unused);
  const going = new Set([...unused, ...abandoned.map(({ path }) => path)]);
  const builder = going.size ? writeMove(rewiring, going) : draft;
  const homes = openHomes(rewiring);
  for (const home of homes.filter((each) => each !== rewiring.top))
    if (abandoned.includes(home)) removeSettings(builder, home);
    else removeAliases(rewiring, builder, home, load);
  recordMoves(builder, configuration, moves);

  const count = (kind: 'var' | 'output'): number =>
    homes.flatMap((home) => portsOf({ rewiring, unused }, home, kind)).length;
  const added = { variables: count('var'), outputs: count('output') };
  const removed = homes
    .filter((home) => !abandoned.includes(home))
    .flatMap(({ module, scope }) =>
      [...module.declarations.keys()].map((address) => (scope?.prefix ?? '') + address).filter((id) => unused.has(id)),
    );
  const { destination, widenedWaits } = rewiring;
  return { builder, homes, destination, added, removed, abandoned, widenedWaits, narrowedWaits };
}
