import { lacksSource, type Reference } from '../../../../parser/index.js';
import { listed, type Home, type ModuleMove } from '../../../editing/index.js';
import { wholeAddress, type Departure } from '../selected.js';

export function fetchedCalls(departures: readonly Departure[]): string[] {
  const calls = departures.filter(({ scope, declaration }) => {
    const child = declaration.kind === 'module' ? scope.children.get(declaration.name) : undefined;
    return child && lacksSource(child);
  });
  if (!calls.length) return [];
  return [
    `The source of ${listed(calls.map(wholeAddress), 2)} is not here. It will be installed in another folder, so an argument that stores its \`path.module\` would change.`,
  ];
}

/** What arrives in a module shares the waits for it and of it. */
function sharedWaits(departures: readonly Departure[], { path, scope, parent }: Home, move: ModuleMove): string[] {
  const call = scope?.caller?.call;
  const isEntered = `${move.destination.path}.`.startsWith(`${path}.`);
  if (!call || !isEntered || departures.every((each) => each.scope.prefix.startsWith(`${path}.`))) return [];
  const own = call.references.filter((each) => each.role === 'depends_on' && !move.narrowedWaits.has(each));
  const isForAll = (each: Reference): boolean =>
    each.target === call.address && each.output === undefined && !move.narrowedWaits.has(each);
  const waiters = [...(parent?.module.declarations.values() ?? [])].filter(
    (each) =>
      (each.kind !== 'output' || !!parent?.path) &&
      !departures.some(({ declaration }) => declaration === each) &&
      each.references.some(isForAll),
  );
  const prefix = parent?.scope?.prefix ?? '';
  const targets = own.map(({ target }) => prefix + target);
  const names = waiters.map(({ address }) => prefix + address);
  return [
    ...(own.length ? [`What moves also waits for ${listed(targets, 2)}, as all of \`${path}\` does.`] : []),
    ...(names.length ? [`What waits for all of \`${path}\` now waits for this too: ${listed(names, 2)}.`] : []),
  ];
}

function emptied(departures: readonly Departure[], move: ModuleMove): string[] {
  const gone = new Set([...departures.map(wholeAddress), ...move.removed]);
  const isEmptied = ({ path, scope, module }: Home): boolean =>
    !!scope &&
    !`${move.destination.path}.`.startsWith(`${path}.`) &&
    [...module.declarations.values()].every(
      ({ kind, address }) => !['resource', 'data', 'module'].includes(kind) || gone.has(scope.prefix + address),
    );
  return move.homes
    .slice(1)
    .filter((home) => isEmptied(home) && !move.abandoned.includes(home))
    .map(({ path }) => `\`${path}\` has no resource left.`);
}

export function costsOf(departures: readonly Departure[], move: ModuleMove): string[] {
  return [
    ...fetchedCalls(departures),
    ...move.homes.slice(1).flatMap((home) => sharedWaits(departures, home, move)),
    ...emptied(departures, move),
  ];
}
