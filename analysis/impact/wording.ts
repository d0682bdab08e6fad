import { groupBy, type GraphNode } from '../../parser/index.js';
import { listed } from '../editing/index.js';
import { explain } from '../evaluate/index.js';
import type { Change } from '../predict/index.js';
import { isSure, type Arrival } from './arrivals.js';

/** Nothing where "may" says it all, or where the source's own effect gives the reason. */
function whyUnsure({ doubt }: Arrival): string {
  if (doubt?.kind !== 'undecided') return '';
  const { cause } = doubt;
  const isPlain = cause.kind === 'qualified' && ['may-be-the-same', 'provider-settings'].includes(cause.caveat);
  return isPlain ? '' : `: ${explain(doubt)}`;
}

function sayFromOneSource([first, ...others]: readonly Arrival[]): string {
  if (!first) return '';
  const names = listed([first, ...others].map(({ attribute }) => attribute));
  const verb = isSure(first) ? `get${others.length ? '' : 's'}` : 'may get';
  return `${names} ${verb} a new value from \`${first.source}\`${whyUnsure(first)}.`;
}

/** A sentence for each source, with its own arguments. */
export function sayArrivals(arrivals: readonly Arrival[]): string[] {
  const bySource = groupBy(arrivals, (arrival) => `${isSure(arrival)} ${arrival.source}`);
  return [...bySource.values()].map(sayFromOneSource);
}

/** Follows the sentences of the arrivals. */
export function sayForcing(argument: string, arrivals: readonly Arrival[], isOnlyLikely = false): string {
  const subject = arrivals.length === 1 && arrivals[0]?.attribute === argument ? 'That' : `\`${argument}\``;
  return `${subject} ${isOnlyLikely ? 'likely forces' : 'forces'} a replacement.`;
}

/** For the changes of a resource's instances, of which none is known to be a replacement. */
export function sayOutcome(changes: readonly Change[]): string {
  const open = changes.filter(({ action }) => action === 'change');
  if (!open.length) return 'It is updated in place.';
  const areLikelyUpdates = open.every(
    ({ cause }) => cause?.cause.kind === 'changes' && cause.cause.likely === 'update',
  );
  return areLikelyUpdates ? 'It is likely updated in place.' : 'The provider decides whether that replaces it.';
}

export function sayIgnored(arrivals: readonly Arrival[]): string[] {
  return arrivals.map(
    ({ attribute, source }) => `\`ignore_changes\` stops the change from \`${source}\` at \`${attribute}\`.`,
  );
}

export function sayWriteOnly(arrivals: readonly Arrival[]): string[] {
  return arrivals.map(
    ({ attribute, source }) => `\`${attribute}\` is write-only, so a new value from \`${source}\` plans no change.`,
  );
}

/** `call` is the enclosing module call, where the argument is that call's. */
export function sayRepetition({ attribute, source, doubt }: Arrival, call: GraphNode | undefined): string {
  const subject = call ? `The \`${attribute}\` of \`${call.module}\`` : `\`${attribute}\``;
  const outcome =
    doubt?.kind === 'unknown'
      ? `is then not known at plan time, so the plan stops with "Invalid ${attribute} argument"`
      : 'may then differ, so instances may be created and destroyed';
  return `${subject} follows \`${source}\`, and ${outcome}.`;
}
