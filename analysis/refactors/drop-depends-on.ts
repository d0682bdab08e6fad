import { within, type Declaration, type Edge, type Reference } from '../../parser/index.js';
import { sourceOf } from '../cycles/index.js';
import { createDraft, removeAttribute, removeFromList, type Draft } from './editing/index.js';
import {
  editable,
  NO_MIGRATION,
  referencesOf,
  RISK,
  scopesOf,
  unfit,
  type Attempt,
  type Editable,
  type Knot,
  type Proposal,
} from './proposal.js';

/** Removes entries from a `depends_on`, and the argument with the last of them. */
export function removeEntries(draft: Draft, entries: readonly Reference[]): void {
  const holder = entries[0]?.holder;
  if (holder?.value.kind !== 'tuple') return unfit('depends_on is not a list');
  const { items } = holder.value;
  if (items.every((item) => entries.some((entry) => within(entry, item)))) removeAttribute(draft, holder);
  else removeFromList(draft, holder.file, items, entries);
}

/** The writer of a `depends_on` entry that is on a cycle in every call of its module, so that no call loses a good order. */
export function knottedWriter({ configuration, knotted }: Knot, edge: Edge): Editable {
  const writer = editable(configuration.declared[edge.from.index]);
  const twinOf = (prefix: string): string => prefix + edge.from.id.slice(writer.scope.prefix.length);
  const isKnotted = (prefix: string): boolean =>
    configuration.graph.byId
      .get(twinOf(prefix))
      ?.needs.some(({ from, to, sites }) => sites[0] === edge.sites[0] && knotted.has(from) && knotted.has(to)) ??
    false;
  return scopesOf(configuration, writer.module).every(({ prefix }) => isKnotted(prefix))
    ? writer
    : unfit('another call needs it');
}

/** Without these waits the configuration validates, and then the apply fails. */
function isMeant(waiter: Declaration, target: Declaration | undefined): boolean {
  if (target?.kind !== 'resource') return false;
  if (waiter.kind === 'data') return waiter.type === target.type;
  return waiter.type === 'aws_lambda_function' && target.type === 'aws_cloudwatch_log_group';
}

function attempt(knot: Knot, edge: Edge): Proposal {
  const { files } = knot.configuration;
  const { declaration } = knottedWriter(knot, edge);
  const entries = referencesOf(edge);
  if (isMeant(declaration, knot.configuration.declared[edge.to.index]?.declaration)) unfit('the wait is needed');
  const target = entries[0] ? sourceOf(files, entries[0]) : edge.to.id;
  const draft = createDraft(files);
  removeEntries(draft, entries);
  return {
    kind: 'drop-depends-on',
    subject: `${declaration.address}-${target}`,
    draft,
    risk: RISK.losesOrder,
    migration: NO_MIGRATION,
    title: `Remove \`${target}\` from the \`depends_on\` of \`${declaration.address}\``,
    summary: `The entry points backwards: \`${target}\` itself has to come after \`${declaration.address}\`.`,
    costs: [
      `\`${declaration.address}\` no longer waits for \`${target}\`. If something that uses it relied on that wait, give that its own \`depends_on\`.`,
    ],
  };
}

export function* dropDependsOn(knot: Knot): Iterable<Attempt> {
  for (const edge of knot.edges) if (edge.kind === 'explicit') yield () => attempt(knot, edge);
}
