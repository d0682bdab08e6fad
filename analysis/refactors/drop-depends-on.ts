import {
  referencesOf,
  within,
  type Declaration,
  type Edge,
  type GraphNode,
  type Reference,
} from '../../parser/index.js';
import { isThroughChecks, sourceOf } from '../cycles/index.js';
import { createEditBuilder, removeWithComments, removeFromList, type EditBuilder } from '../editing/index.js';
import { GRANTS_PERMISSION, NEEDED_WAITS } from '../knowledge/index.js';
import { NO_MIGRATION, RISK, type Candidate, type Knot, type Proposal } from './proposal.js';
import { editable, twinsOf, type Editable } from './editable.js';
import { unfit } from './unfit.js';

/** Removes entries from a `depends_on`, and the argument with the last of them. */
export function removeEntries(builder: EditBuilder, entries: readonly Reference[]): void {
  const holder = entries[0]?.holder;
  if (holder?.value.kind !== 'tuple') return unfit('`depends_on` is not a list');
  const { items } = holder.value;
  if (items.every((item) => entries.some((entry) => within(entry, item)))) removeWithComments(builder, holder);
  else removeFromList(builder, holder.file, items, entries);
}

/** The writer of a `depends_on` entry that is on a cycle in every call of its module, so that no call loses a good order. */
export function knottedWriter({ configuration, knotted }: Knot, edge: Edge): Editable {
  const writer = editable(configuration.declared[edge.from.index]);
  const isKnotted = ({ needs }: GraphNode): boolean =>
    needs.some(({ from, to, sites }) => sites[0] === edge.sites[0] && knotted.has(from) && knotted.has(to));
  return twinsOf(configuration, edge.from, writer).every(isKnotted)
    ? writer
    : unfit('another call of the module needs that wait');
}

const grantsPermission = (target: Declaration | undefined): boolean =>
  target?.kind === 'resource' && GRANTS_PERMISSION.test(target.type);

/** What the waiter may go without once it no longer waits for `target`. */
function lossOf({ address }: Declaration, target: Declaration | undefined): string[] {
  if (target?.kind !== 'resource') return [];
  return grantsPermission(target)
    ? [
        `\`${address}\` may be created before it has the permission that \`${target.address}\` gives, and lose it first on destroy. If it needs that, move the part that names it to a second policy instead.`,
      ]
    : [`If \`${address}\` cannot be created without \`${target.address}\`, a first apply fails.`];
}

/** Without these waits the configuration validates, and then the apply fails. */
function isMeant(waiter: Declaration, target: Declaration | undefined): boolean {
  if (target?.kind !== 'resource') return false;
  if (waiter.kind === 'data') return waiter.type === target.type;
  return NEEDED_WAITS.some((row) => row.waiter === waiter.type && row.target === target.type);
}

function attempt(knot: Knot, edge: Edge): Proposal {
  const { files } = knot.configuration;
  const { declaration, scope } = knottedWriter(knot, edge);
  const awaited = knot.configuration.declared[edge.to.index]?.declaration;
  const entries = referencesOf(edge);
  if (isMeant(declaration, awaited)) unfit('the apply would fail without it');
  const target = entries[0] ? sourceOf(files, entries[0]) : edge.to.id;
  const builder = createEditBuilder(files);
  removeEntries(builder, entries);
  const isGuess = knot.mayBeMeant?.(edge) === true || grantsPermission(awaited) || isThroughChecks(knot.cycle);
  return {
    kind: 'drop-depends-on',
    within: scope,
    subject: `${declaration.address}-${target}`,
    builder,
    risk: RISK.losesOrder,
    safety: isGuess ? 'unverified' : 'safe',
    migration: NO_MIGRATION,
    title: `Remove \`${target}\` from the \`depends_on\` of \`${declaration.address}\``,
    summary: isThroughChecks(knot.cycle)
      ? `Without the entry, \`${declaration.address}\` does not wait for the \`check\` block's data source.`
      : `The entry points backwards: \`${target}\` itself has to come after \`${declaration.address}\`.`,
    costs: [
      ...(isGuess ? [`It assumes that \`${declaration.address}\` need not come after \`${target}\`.`] : []),
      ...lossOf(declaration, awaited),
      `\`${declaration.address}\` no longer waits for \`${target}\`. If something that uses it relied on that wait, give that its own \`depends_on\`.`,
    ],
  };
}

export function* dropDependsOn(knot: Knot): Iterable<Candidate> {
  for (const edge of knot.edges)
    if (edge.kind === 'explicit')
      yield { goal: `drop the wait of \`${edge.from.id}\` for \`${edge.to.id}\``, attempt: () => attempt(knot, edge) };
}
