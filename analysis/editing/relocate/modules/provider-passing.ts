// Gets a provider's configuration into a module, through its requirements and the `providers` of the calls on the way.
import { providerAddress, providerKeyOf, type ProviderKey, type Span } from '../../../../parser/index.js';
import { refuse } from '../relocation.js';
import { callOf, isInside, lineageOfHome, nameOfHome, type Home } from './homes.js';
import {
  providerAddressIn,
  blocksOf,
  defaultsUsedIn,
  isEmpty,
  isSame,
  lookUp,
  pairsOf,
  type Configured,
} from './provider-lookup.js';
import { gainsOf, openHomes, type Rewiring } from './rewiring.js';

const requiredNames = (rewiring: Rewiring, home: Home): string[] => [
  ...home.module.requirements.keys(),
  ...gainsOf(rewiring, home).requirements.keys(),
];

/** The module's name for a provider. It gets a requirement for it where that is a must, or `isDeclared` asks. */
export function nameIn(rewiring: Rewiring, home: Home, address: string, wanted: string, isDeclared: boolean): string {
  const names = requiredNames(rewiring, home);
  const fitting = names.filter((name) => providerAddressIn(rewiring, home, name) === address);
  if (fitting.length) return fitting.includes(wanted) ? wanted : (fitting[0] ?? wanted);
  const isImplied = providerAddressIn(rewiring, home, wanted) === address;
  const isUsed = home.module.typeGroups.some(
    ({ type, members }) => providerKeyOf(type, members[0].block).name === wanted,
  );
  if (!isImplied && (isUsed || names.includes(wanted)))
    refuse(`\`${wanted}\` is another provider in ${nameOfHome(home)}`, home.module.requirements.get(wanted)?.span);
  if (isDeclared || !isImplied) gainsOf(rewiring, home).requirements.set(wanted, address);
  return wanted;
}

function isExplicit(rewiring: Rewiring, home: Home, address: string): boolean {
  const keys = [...blocksOf(home.module), ...pairsOf(rewiring, home).map(([inner]) => inner)];
  return !home.parent || keys.some(({ name, alias }) => !alias && providerAddressIn(rewiring, home, name) === address);
}

/** A `providers` map can only hand on a default configuration that its module declares or is handed itself. */
export function handOn(rewiring: Rewiring, home: Home, address: string, key: ProviderKey): ProviderKey {
  if (key.alias) return key;
  const block = home.module.declarations.get(`provider.${key.name}`)?.block;
  const own = { name: nameIn(rewiring, home, address, key.name, !block || isEmpty(block)), alias: undefined };
  if (home.parent && !isExplicit(rewiring, home, address)) {
    if (home === rewiring.top)
      refuse(`\`${home.path}\` would have to be given \`${own.name}\` in \`providers\``, callOf(home)?.span);
    gainsOf(rewiring, home).passed.push([own, handOn(rewiring, home.parent, address, own)]);
  }
  return own;
}

export function noteDefault(rewiring: Rewiring, home: Home, address: string): void {
  for (const each of lineageOfHome(home)) gainsOf(rewiring, each).defaults.add(address);
}

/** How the module names the configuration, which it is handed if need be. `user` is the block that needs it. */
export function keyIn(rewiring: Rewiring, home: Home, wanted: Configured, old: ProviderKey, user: Span): ProviderKey {
  const { address } = wanted;
  const keys = [...blocksOf(home.module), ...pairsOf(rewiring, home).map(([inner]) => inner)];
  const aliases = [old.alias, undefined, wanted.alias, ...keys.map(({ alias }) => alias)];
  const found = aliases.findIndex((alias) => isSame(lookUp(rewiring, { home, address, alias }), wanted));
  if (found >= 0) {
    if (!aliases[found]) noteDefault(rewiring, home, address);
    return { name: nameIn(rewiring, home, address, old.name, false), alias: aliases[found] };
  }
  if (!home.parent || !isInside(home.parent, wanted.home) || home === rewiring.top)
    return refuse(
      `its \`${old.name}\` provider is configured in ${nameOfHome(wanted.home)}, which cannot hand that to ${nameOfHome(rewiring.destination)}`,
      user,
    );
  const first = old.alias ?? wanted.alias ?? (wanted.home.name || 'root');
  let alias = first;
  for (let number = 2; lookUp(rewiring, { home, address, alias }); number++) alias = `${first}_${number}`;
  const key = { name: nameIn(rewiring, home, address, old.name, true), alias };
  const outer = handOn(rewiring, home.parent, address, keyIn(rewiring, home.parent, wanted, old, user));
  gainsOf(rewiring, home).aliases.push(key);
  gainsOf(rewiring, home).passed.push([key, outer]);
  return key;
}

/** A `providers` map is meant to name every configuration that its module uses. */
export function completeProviderMaps(rewiring: Rewiring): void {
  for (const home of openHomes(rewiring)) {
    const { parent, scope } = home;
    if (!parent || home === rewiring.top || !pairsOf(rewiring, home).length) continue;
    const gains = gainsOf(rewiring, home);
    const isNewMap = !callOf(home)?.block.attributes.has('providers');
    const used =
      scope && isNewMap ? defaultsUsedIn(scope, (each) => rewiring.moved.has(each)) : new Map<string, string>();
    for (const address of new Set([...used.keys(), ...gains.defaults])) {
      if (isExplicit(rewiring, home, address) || !isExplicit(rewiring, parent, address)) continue;
      const known = requiredNames(rewiring, parent).find((name) => providerAddress(parent.module, name) === address);
      const wanted = used.get(address) ?? known ?? address.slice(address.lastIndexOf('/') + 1);
      const inner = { name: nameIn(rewiring, home, address, wanted, true), alias: undefined };
      gains.passed.unshift([inner, handOn(rewiring, parent, address, inner)]);
    }
  }
}
