// Keeps each moved block with the provider configuration that it had.
import {
  addToGroup,
  lacksSource,
  providerAddress,
  providerKeyOf,
  readProviderKey,
  scopesBelow,
  spanOf,
  within,
  type Attribute,
  type Declaration,
  type ProviderKey,
  type Scope,
} from '../../../../parser/index.js';
import { blockText } from '../../source-text.js';
import { refuse } from '../relocation.js';
import { callOf, lineageOfHome, nameOfHome } from './homes.js';
import { blocksOf, defaultsUsedIn, isBuiltIn, isSame, lookUp, pairsOf, printProviderKey } from './provider-lookup.js';
import { handOn, keyIn, nameIn, noteDefault } from './provider-passing.js';
import { rewrite, type Moved, type ProviderPair, type Rewiring } from './rewiring.js';

export const pairText = ([inner, outer]: ProviderPair): string =>
  `${printProviderKey(inner)} = ${printProviderKey(outer)}`;

function keyAfter(rewiring: Rewiring, { from, declaration }: Moved, key: ProviderKey, address: string): ProviderKey {
  const { destination } = rewiring;
  const wanted =
    lookUp(rewiring, { home: from, address, alias: key.alias }) ??
    refuse(`${nameOfHome(from)} has no provider \`${printProviderKey(key)}\``, declaration.span);
  // A new module says what it needs wherever the old one did.
  if (!destination.scope && from.module.requirements.has(key.name))
    nameIn(rewiring, destination, address, key.name, true);
  return keyIn(rewiring, destination, wanted, key, declaration.span);
}

function keepProvider(rewiring: Rewiring, moved: Moved): void {
  const { declaration, from } = moved;
  const key = providerKeyOf(declaration.type, declaration.block);
  const address = providerAddress(from.module, key.name);
  if (isBuiltIn(address) && !key.alias) return;
  const code = printProviderKey(keyAfter(rewiring, moved, key, address));
  const written = declaration.block.attributes.get('provider');
  if (code === printProviderKey(key)) return;
  const { file, bodyStart } = declaration.block;
  const opening = /^[ \t]*((#|\/\/).*)?\r?\n/.exec(rewiring.configuration.files.get(file)?.slice(bodyStart) ?? '')?.[0];
  const top = bodyStart + (opening?.length ?? 0);
  if (written) rewrite(rewiring, declaration, spanOf(written.file, written.value), code);
  else if (opening) rewrite(rewiring, declaration, { file, start: top, end: top }, `provider = ${code}\n\n`);
  else addToGroup(rewiring.newArguments, declaration, `provider = ${code}`);
}

/** A module that cannot be seen may use any provider that is configured around it. */
function inheritedBy(rewiring: Rewiring, { from }: Moved, scope: Scope): Map<string, string> {
  const used = defaultsUsedIn(scope, () => false);
  if (!lacksSource(scope)) return used;
  for (const home of [...lineageOfHome(from), ...lineageOfHome(rewiring.destination)]) {
    const keys = [...blocksOf(home.module), ...pairsOf(rewiring, home).map(([inner]) => inner)];
    for (const { name, alias } of keys) if (!alias) used.set(providerAddress(home.module, name), name);
  }
  return used;
}

/** Adds pairs to an object that is written over one line or many. */
export function pairsInsertion(
  { file, value }: Attribute,
  text: string,
  pairs: readonly string[],
): { file: string; start: number; end: number; text: string } {
  const last = value.kind === 'object' ? value.items.at(-1)?.value : undefined;
  if (!last) return { ...spanOf(file, value), text: `{\n${pairs.join('\n')}\n}` };
  const rest = /^[^\r\n]*(?=\r?\n)/.exec(text.slice(last.end, value.end))?.[0];
  const at = last.end + (rest?.length ?? 0);
  return {
    file,
    start: at,
    end: at,
    text: pairs.map((pair) => (rest === undefined ? `, ${pair}` : `\n${pair}`)).join(''),
  };
}

export function addPairs(rewiring: Rewiring, call: Declaration, pairs: readonly ProviderPair[]): void {
  const map = call.block.attributes.get('providers');
  if (!pairs.length) return;
  if (!map) return addToGroup(rewiring.newArguments, call, blockText('providers =', pairs.map(pairText)));
  const insertion = pairsInsertion(map, rewiring.configuration.files.get(map.file) ?? '', pairs.map(pairText));
  rewrite(rewiring, call, insertion, insertion.text);
}

function checkOwnProviders({ destination }: Rewiring, { declaration }: Moved, scope: Scope): void {
  const configures = scopesBelow(scope).some(({ module }) => module && blocksOf(module).length > 0);
  const limits = lineageOfHome(destination).flatMap((home) =>
    ['depends_on', 'count', 'for_each'].flatMap((name) => callOf(home)?.block.attributes.get(name) ?? []),
  );
  if (configures && limits[0])
    refuse(
      `\`${declaration.address}\` configures a provider, which Terraform forbids below a call with \`${limits[0].name}\``,
      limits[0],
    );
}

function keepProvidersOfCall(rewiring: Rewiring, moved: Moved, scope: Scope): void {
  const { declaration, from } = moved;
  const { destination } = rewiring;
  checkOwnProviders(rewiring, moved, scope);
  const handed = (key: ProviderKey, address: string): ProviderKey =>
    handOn(rewiring, destination, address, keyAfter(rewiring, moved, key, address));
  const inherited = inheritedBy(rewiring, moved, scope);
  const map = declaration.block.attributes.get('providers');
  for (const item of map?.value.kind === 'object' ? map.value.items : []) {
    const [inner, outer] = [readProviderKey(item.key), readProviderKey(item.value)];
    if (!inner || !outer) continue;
    const address = providerAddress(from.module, outer.name);
    if (!inner.alias) inherited.delete(address);
    const code = printProviderKey(handed(outer, address));
    if (code !== printProviderKey(outer))
      rewrite(rewiring, declaration, spanOf(declaration.span.file, item.value), code);
  }
  const isKept = (address: string): boolean => {
    const old = lookUp(rewiring, { home: from, address, alias: undefined });
    return !!old && isSame(lookUp(rewiring, { home: destination, address, alias: undefined }), old);
  };
  const needsMap = ![...inherited.keys()].every(isKept);
  const pairs: ProviderPair[] = [];
  for (const [address, name] of inherited) {
    const key = { name, alias: undefined };
    if (needsMap) pairs.push([key, handed(key, address)]);
    else if (scope.module) noteDefault(rewiring, destination, address);
  }
  addPairs(rewiring, declaration, pairs);
}

/** A provider's function is found by the name in `required_providers`. */
function keepFunctions(rewiring: Rewiring, { declaration, from }: Moved): void {
  const { span } = declaration;
  const calls = from.module.files.find(({ path }) => path === span.file)?.parsed.calls ?? [];
  for (const call of calls.filter((each) => each.name.startsWith('provider::') && within(each, span))) {
    const name = call.name.split('::')[1] ?? '';
    const { destination } = rewiring;
    if (nameIn(rewiring, destination, providerAddress(from.module, name), name, true) !== name)
      refuse(
        `${nameOfHome(destination)} has another name for the provider of \`${call.name}\``,
        spanOf(span.file, call),
      );
  }
}

export function keepProviders(rewiring: Rewiring, moved: Moved): void {
  const { scope, declaration } = moved;
  const child = declaration.kind === 'module' ? scope.children.get(declaration.name) : undefined;
  if (child) keepProvidersOfCall(rewiring, moved, child);
  else if (declaration.type) keepProvider(rewiring, moved);
  keepFunctions(rewiring, moved);
}
