// Which configuration of a provider a module has under which name, with what the move has added so far.
import {
  declarationsOfKind,
  derivedOf,
  passedProviders,
  providerAddress,
  providerKeyOf,
  type Block,
  type Declaration,
  type Module,
  type ProviderKey,
  type Scope,
} from '../../../../parser/index.js';
import { callOf, type Home } from './homes.js';
import { gainsOf, type ProviderPair, type Rewiring } from './rewiring.js';

/** A provider configuration, in the module that declares it. */
export interface Configured {
  readonly home: Home;
  readonly address: string;
  readonly alias: string | undefined;
}

export const printProviderKey = ({ name, alias }: ProviderKey): string => (alias ? `${name}.${alias}` : name);

export const isBuiltIn = (address: string): boolean => address.startsWith('terraform.io/builtin/');

export const providerAddressIn = (rewiring: Rewiring, home: Home, name: string): string =>
  gainsOf(rewiring, home).requirements.get(name) ?? providerAddress(home.module, name);

export function pairsOf(rewiring: Rewiring, home: Home): ProviderPair[] {
  const call = callOf(home);
  return [...(call ? passedProviders(call) : []), ...gainsOf(rewiring, home).passed];
}

type ProviderBlock = ProviderKey & { readonly declaration: Declaration };

export const blocksOf = (module: Module): readonly ProviderBlock[] => derivedOf(module, providerBlocks);

function providerBlocks(module: Module): ProviderBlock[] {
  return declarationsOfKind(module, 'provider').map((declaration) => ({
    declaration,
    name: declaration.name,
    alias: declaration.address.split('.')[2],
  }));
}

export const isEmpty = ({ blocks, attributes }: Block): boolean =>
  !blocks.length && [...attributes.keys()].every((name) => name === 'alias');

/** Where the module gets it from. Undefined for an alias that it does not have. */
export function lookUp(rewiring: Rewiring, { home, address, alias }: Configured): Configured | undefined {
  const fits = (key: ProviderKey): boolean =>
    key.alias === alias && providerAddressIn(rewiring, home, key.name) === address;
  const own = blocksOf(home.module).find(fits)?.declaration.block;
  const outer = pairsOf(rewiring, home).find(([inner]) => fits(inner))?.[1];
  if (!home.parent || (own && !(isEmpty(own) && outer))) return { home, address, alias };
  if (!outer && alias) return undefined;
  return lookUp(rewiring, { home: home.parent, address, alias: outer?.alias });
}

export const isSame = (a: Configured | undefined, b: Configured): boolean => a?.home === b.home && a.alias === b.alias;

/** The providers that a module takes a default configuration of from its caller, each with a local name. */
export function defaultsUsedIn(
  { module, children }: Scope,
  isLeaving: (each: Declaration) => boolean,
): Map<string, string> {
  const used = new Map<string, string>();
  if (!module) return used;
  for (const child of children.values()) {
    if (!child.caller || isLeaving(child.caller.call)) continue;
    const pairs = passedProviders(child.caller.call);
    for (const [address, name] of defaultsUsedIn(child, isLeaving))
      if (!pairs.some(([inner]) => !inner.alias && inner.name === name)) used.set(address, name);
    for (const [, { name, alias }] of pairs) if (!alias) used.set(providerAddress(module, name), name);
  }
  for (const { type, members } of module.typeGroups) {
    const { name, alias } = providerKeyOf(type, members[0].block);
    if (!alias && !members.every(isLeaving)) used.set(providerAddress(module, name), name);
  }
  for (const { name, alias } of blocksOf(module)) if (!alias) used.delete(providerAddress(module, name));
  for (const address of used.keys()) if (isBuiltIn(address)) used.delete(address);
  return used;
}
