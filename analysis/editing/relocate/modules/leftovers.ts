// The modules that a move leaves with nothing in them, and the provider aliases that it leaves with no user.
import {
  passedProviders,
  providerKeyOf,
  readProviderKey,
  spanOf,
  textOf,
  within,
  type Attribute,
  type Block,
  type Module,
  type ObjectLiteral,
  type Range,
} from '../../../../parser/index.js';
import { replace, type EditBuilder } from '../../edit-builder.js';
import { removeFromList, removeWithComments } from '../../removal.js';
import { commentsIn, withComments } from '../../source-text.js';
import { stepsAfter } from '../../syntax.js';
import { callOf, isInside, type Home } from './homes.js';
import { printProviderKey } from './provider-lookup.js';
import { gainsOf, openHomes, type Rewiring } from './rewiring.js';
import { idIn } from './unused.js';
import { waitChangeOf } from './waits.js';

type Load = (folder: string) => Module | undefined;

/** These leave no trace once their declarations are gone. A `moved` block, for one, still has work to do. */
const WITHOUT_TRACE = new Set(['terraform', 'variable', 'output', 'locals']);

const blocksIn = ({ files }: Module): Block[] => files.flatMap(({ parsed }) => parsed.blocks);

function isAbandoned(rewiring: Rewiring, home: Home, load: Load, unused: ReadonlySet<string>): boolean {
  const [call, module, caller] = [callOf(home), load(home.module.folder), load(home.parent?.module.folder ?? '')];
  if (!call || !module || !caller || call.overridden || !rewiring.seesCallersOf(module.folder)) return false;
  const { files } = rewiring.configuration;
  // A comment on the call would have no place to go.
  if (commentsIn(files, withComments(files, call.block)).length) return false;
  const isHollow = ({ type }: Block): boolean => WITHOUT_TRACE.has(type);
  const isEmpty = [...module.declarations.keys()].every((address) => unused.has(idIn(home, address)));
  const mentions = [...caller.declarations.values(), ...caller.imports].flatMap(({ references }) => references);
  const isOnlyAwaited = mentions.every(
    (each) => each.target !== call.address || (each.role === 'depends_on' && !stepsAfter(each).length),
  );
  return isEmpty && blocksIn(module).every(isHollow) && isOnlyAwaited;
}

/** Those whose calls can go. `load` gives the modules after the move. The waits for those calls are dropped. */
export function abandonHomes(rewiring: Rewiring, load: Load, unused: ReadonlySet<string>): Home[] {
  const left = openHomes(rewiring).filter((home) => !isInside(rewiring.destination, home));
  const abandoned = left.filter((home) => isAbandoned(rewiring, home, load, unused));
  for (const home of abandoned) {
    for (const holder of home.parent?.module.declarations.values() ?? []) {
      const waits = holder.references.filter(
        (each) => each.role === 'depends_on' && each.target === callOf(home)?.address,
      );
      for (const wait of waits) {
        const { replaced } = waitChangeOf(rewiring, holder);
        if (!replaced.has(wait)) replaced.set(wait, []);
      }
    }
  }
  return abandoned;
}

export function removeSettings(builder: EditBuilder, { module }: Home): void {
  for (const block of blocksIn(module)) if (block.type === 'terraform') removeWithComments(builder, block);
}

function aliasesUsedIn({ declarations }: Module): Set<string> {
  const keys = [...declarations.values()].flatMap((each) => {
    if (each.kind === 'module') return passedProviders(each).map(([, outer]) => outer);
    return each.type ? providerKeyOf(each.type, each.block) : [];
  });
  return new Set(keys.filter(({ alias }) => alias).map(printProviderKey));
}

const rangeOfItem = ({ key, value }: ObjectLiteral['items'][number]): Range => ({ start: key.start, end: value.end });

function removePairs(builder: EditBuilder, map: Attribute, isGone: (key: Range) => boolean): void {
  const items = map.value.kind === 'object' ? map.value.items : [];
  const gone = items.filter(({ key }) => isGone(key)).map(rangeOfItem);
  if (gone.length < items.length) removeFromList(builder, map.file, items.map(rangeOfItem), gone);
  else if (map.name === 'providers') removeWithComments(builder, map);
  else replace(builder, spanOf(map.file, map.value), '{}');
}

/** Takes each alias that only what left has used out of `configuration_aliases`, and out of the call's `providers`. */
export function removeAliases(rewiring: Rewiring, builder: EditBuilder, home: Home, load: Load): void {
  const [map, after] = [callOf(home)?.block.attributes.get('providers'), load(home.module.folder)];
  const { passed, aliases } = gainsOf(rewiring, home);
  if (map?.value.kind !== 'object' || !after || passed.length || aliases.length) return;
  if (!rewiring.seesCallersOf(home.module.folder) || callOf(home)?.overridden) return;
  const [used, stillUsed] = [aliasesUsedIn(home.module), aliasesUsedIn(after)];
  const idle = [...used].filter((alias) => !stillUsed.has(alias));
  const lists = blocksIn(home.module).flatMap(({ blocks }) =>
    blocks.filter(({ type }) => type === 'required_providers'),
  );
  const removed = new Set<string>();
  for (const entry of lists.flatMap(({ attributes }) => [...attributes.values()])) {
    const items = entry.value.kind === 'object' && !entry.file.endsWith('.json') ? entry.value.items : [];
    const declared = items.find(({ key }) => textOf(key) === 'configuration_aliases');
    const listed = declared?.value.kind === 'tuple' ? declared.value.items : [];
    const gone = listed.filter((item) => {
      const key = readProviderKey(item);
      return key && idle.includes(printProviderKey(key)) && removed.add(printProviderKey(key));
    });
    if (!declared || !gone.length) continue;
    if (gone.length < listed.length) removeFromList(builder, entry.file, listed, gone);
    else removePairs(builder, entry, (key) => within(key, declared.key));
  }
  const keys = map.value.items.map(({ key }) => key);
  const gone = keys.filter((key) => {
    const inner = readProviderKey(key);
    return inner && removed.has(printProviderKey(inner));
  });
  if (gone.length) removePairs(builder, map, (key) => gone.some((each) => each === key));
}
