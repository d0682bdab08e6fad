import {
  reachable,
  referencesOf,
  within,
  type Configuration,
  type GraphNode,
  type Range,
} from '../../../parser/index.js';
import { addToList, type EditBuilder } from '../../editing/index.js';
import type { Binding } from '../../knowledge/index.js';
import { isEditable, referencesTo, unfit, type Editable } from '../proposal.js';

export interface Moved {
  readonly address: string;
  readonly range: Range;
}

/** Resources of the row's `after` type that set up the owner, or anything that the entry names. */
export function prerequisites({ after }: Binding, { declaration, module }: Editable, range: Range): string[] {
  const named = [
    declaration.address,
    ...declaration.references.filter((reference) => within(reference, range)).map(({ target }) => target),
  ];
  return [
    ...new Set(
      named
        .flatMap((address) => referencesTo(module, address))
        .filter((use) => use.declaration.type === after)
        .map((use) => use.declaration.address),
    ),
  ];
}

/** The owner's users waited for what has moved. Where that matters and closes no loop, they are made to wait again. */
export function keepWaits(
  configuration: Configuration,
  builder: EditBuilder,
  { waiters, neededFirstBy }: Binding,
  owner: GraphNode,
  parts: readonly Range[],
  moved: readonly Moved[],
): void {
  const { declared } = configuration;
  const hasMoved = (site: Range): boolean => parts.some((part) => within(site, part));
  const users = new Set(
    owner.neededBy.flatMap(({ from, kind }) =>
      kind === 'implicit' && from.kind === 'resource' && from !== owner ? [from] : [],
    ),
  );
  const typeOf = ({ index }: GraphNode): string => declared[index]?.declaration.type ?? '';
  const mustWait = (user: GraphNode): boolean =>
    user.needs.some(
      ({ to, sites }) =>
        to === owner && sites.some(({ attribute }) => neededFirstBy?.test(`${typeOf(user)}.${attribute}`)),
    );
  const waiting = [...users].filter((user) => mustWait(user) || waiters?.test(typeOf(user)));
  const upstream = moved.map(({ range }) => {
    const targets = waiting.length
      ? owner.needs.filter((edge) => referencesOf(edge).some((site) => within(site, range) && hasMoved(site)))
      : [];
    return reachable(
      targets.map(({ to }) => to),
      'needs',
      ({ from, sites }) => from !== owner || !sites.length || !sites.every(hasMoved),
    );
  });
  for (const user of waiting) {
    const addresses = moved.filter((_, i) => !upstream[i]?.has(user)).map(({ address }) => address);
    if (addresses.length < moved.length && mustWait(user)) unfit('a user cannot be created before what moves');
    const writer = declared[user.index];
    if (addresses.length && writer && isEditable(writer))
      addToList(builder, writer.declaration.block, 'depends_on', addresses);
  }
}
