import {
  hasType,
  reachable,
  referencesOf,
  within,
  type Configuration,
  type GraphNode,
  type Range,
} from '../../../parser/index.js';
import { addToList, type EditBuilder } from '../../editing/index.js';
import { IS_ALIAS, type Binding } from '../../knowledge/index.js';
import { isEditable, referencesTo, type Editable } from '../editable.js';
import { unfit } from '../unfit.js';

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

/** A resource that reads the owner, directly or through values and aliases. */
interface User {
  readonly node: GraphNode;
  readonly attributes: readonly string[];
  /** Where a wait can be written in the owner's module: on the user, or on the output that leads to it. */
  readonly gate: GraphNode | undefined;
}

function usersOf({ declared }: Configuration, owner: GraphNode): User[] {
  const home = declared[owner.index]?.scope;
  const outputs = new Map<GraphNode, GraphNode | undefined>([[owner, undefined]]);
  const users: User[] = [];
  for (const [carrier, output] of outputs) {
    for (const { from, kind, sites } of carrier.neededBy) {
      const writer = declared[from.index];
      if (kind !== 'implicit' || from === owner || !writer) continue;
      const isHome = writer.scope === home;
      const passesOn = !hasType(from.kind) || IS_ALIAS.test(writer.declaration.type);
      if (passesOn && !outputs.has(from)) outputs.set(from, isHome && from.kind === 'output' ? from : output);
      if (from.kind === 'resource')
        users.push({ node: from, attributes: sites.map(({ attribute }) => attribute), gate: isHome ? from : output });
    }
  }
  return users;
}

/**
 * The owner's users waited for what has moved. Where that matters and closes no loop, they are made to wait again.
 * Returns the ids of those that cannot be.
 */
export function keepWaits(
  configuration: Configuration,
  builder: EditBuilder,
  { waiters, neededFirstBy }: Binding,
  owner: GraphNode,
  parts: readonly Range[],
  moved: readonly Moved[],
): string[] {
  const { declared } = configuration;
  const hasMoved = (site: Range): boolean => parts.some((part) => within(site, part));
  const typeOf = ({ node }: User): string => declared[node.index]?.declaration.type ?? '';
  const mustWait = (user: User): boolean =>
    user.attributes.some((name) => neededFirstBy?.test(`${typeOf(user)}.${name}`));
  const users = waiters || neededFirstBy ? usersOf(configuration, owner) : [];
  const waiting = users.filter((user) => mustWait(user) || waiters?.test(typeOf(user)));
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
  const canPrecede = (node: GraphNode): string[] =>
    moved.filter((_, i) => !upstream[i]?.has(node)).map(({ address }) => address);
  const [gated, racing] = [new Set<GraphNode>(), new Set<string>()];
  for (const user of waiting) {
    const { node, gate } = user;
    const wanted = canPrecede(node);
    if (wanted.length < moved.length && mustWait(user)) unfit(`\`${node.id}\` could not be created without it`);
    const writer = gate && declared[gate.index];
    const addresses = gate && writer && isEditable(writer) ? canPrecede(gate) : [];
    if (addresses.length < wanted.length) racing.add(node.id);
    if (!gate || !writer || !addresses.length || gated.has(gate)) continue;
    gated.add(gate);
    addToList(builder, writer.declaration.block, 'depends_on', addresses);
  }
  return [...racing];
}
