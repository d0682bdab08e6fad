// The printed errors as a reader is shown them: one entry for each cause, with the finding that explains it.
import { addToGroup, codeSpan, distinct, withoutInstanceKeys } from '../../parser/index.js';
import { placeKey, type FindingReport, type ReportedError, type Summary } from '../diagnosis/index.js';
import { counted } from '../editing/index.js';
import { entriesOf, type FindingEntry } from './entries.js';
import { where } from './wording.js';

type RootErrors = Pick<Summary, 'root' | 'findings' | 'reported'>;

/** One block that failed, with however many instances. */
export interface FailedBlock {
  /** Its address, or nothing where the text has only a place. */
  readonly name: string | undefined;
  readonly instances: number;
  readonly error: ReportedError;
}

export interface ErrorEntry {
  readonly root: string;
  /** The first, which stands for all. */
  readonly error: ReportedError;
  readonly count: number;
  readonly blocks: readonly FailedBlock[];
  readonly explaining: FindingEntry | undefined;
  /** What is said of it, in order. A finding or a cycle has its own meaning and remedy. */
  readonly sentences: readonly string[];
  /** Given only where nothing more exact follows. */
  readonly remedy: string | undefined;
  readonly wanted: string | undefined;
  readonly leads: NonNullable<ReportedError['leads']>;
}

const nameOf = ({ address, node, block }: ReportedError): string | undefined => address ?? node ?? block;

function blocksOf(errors: readonly ReportedError[]): FailedBlock[] {
  const byBlock = new Map<string, ReportedError[]>();
  for (const error of errors)
    addToGroup(byBlock, withoutInstanceKeys(nameOf(error) ?? '') || where(error.location), error);
  return [...byBlock.values()].flatMap(([error, ...others]) => {
    if (!error || !(nameOf(error) ?? error.location ?? error.source)) return [];
    const instances = distinct([error, ...others].map(nameOf)).length;
    const name = nameOf(error);
    return { name: name && instances > 1 ? withoutInstanceKeys(name) : name, instances, error };
  });
}

function entryOf(root: string, errors: readonly ReportedError[], explaining: FindingEntry | undefined): ErrorEntry[] {
  const [error] = errors;
  if (!error) return [];
  const { meaning, explanation, isMended, cycle } = error;
  const isAnswered = isMended || !!explaining || cycle !== undefined;
  const leads = isAnswered ? [] : (error.leads ?? []);
  const sentences = [...(isAnswered || error.mayBeMended ? [] : [meaning]), ...(explanation ? [explanation] : [])];
  const blocks = blocksOf(errors);
  // A finding names its own block, with the line.
  const isNamedBelow =
    !!explaining && blocks.every(({ name, instances }) => instances === 1 && name === explaining.finding.node);
  const remedy = isAnswered || leads.some(({ fixes }) => fixes.length) ? undefined : error.remedy;
  return [
    {
      root,
      error,
      count: errors.length,
      blocks: isNamedBelow ? [] : blocks,
      explaining,
      sentences,
      remedy,
      wanted: error.wanted,
      leads,
    },
  ];
}

/** Suspects belong to one block, so errors that have some are told block by block. */
function causeKey(error: ReportedError): string {
  const { cause, title, explanation, isMended, cycle, leads } = error;
  if (cause === 'other' || cause === 'interrupted' || cycle) return cycle ?? cause;
  return JSON.stringify([title, explanation, isMended, leads?.length ? withoutInstanceKeys(nameOf(error) ?? '') : '']);
}

function entriesIn(
  { root, findings, reported = [] }: RootErrors,
  isTold: (error: ReportedError) => boolean,
): ErrorEntry[] {
  if (!reported.length) return [];
  const byFinding = new Map(
    entriesOf(findings).flatMap((entry) => entry.members.map(({ id }) => [id, entry] as const)),
  );
  const groups = new Map<string | FindingEntry, ReportedError[]>();
  for (const error of reported.filter(isTold))
    addToGroup(groups, byFinding.get(error.finding ?? '') ?? causeKey(error), error);
  return [...groups].flatMap(([key, errors]) => entryOf(root, errors, typeof key === 'string' ? undefined : key));
}

const rankOf = ({ error }: ErrorEntry): number => (error.isMended ? 2 : Number(error.kind === 'other'));

/** An `Error: Cycle` is told as one of the cycles. What is not about order, and then what is mended, come last. */
export function errorEntriesOf(summaries: readonly RootErrors[]): ErrorEntry[] {
  const causes = new Set(summaries.flatMap(({ reported = [] }) => reported.map(({ cause }) => cause)));
  // Terragrunt follows either of these with a complaint that there is no `dependency`.
  const hasFirstCause = causes.has('unit-cycle') || causes.has('unit-without-outputs');
  const isTold = ({ cause }: ReportedError): boolean =>
    cause !== 'cycle' && !(cause === 'unread-dependency' && hasFirstCause);
  return summaries.flatMap((summary) => entriesIn(summary, isTold)).sort((a, b) => rankOf(a) - rankOf(b));
}

/** Without the findings that these entries tell, in whichever root they are at that place. */
export function withoutExplaining<S extends Pick<Summary, 'findings'>>(summary: S, entries: readonly ErrorEntry[]): S {
  const told = new Set(entries.flatMap(({ explaining }) => explaining?.members.map(placeKey) ?? []));
  const isLeft = (finding: FindingReport): boolean => !told.has(placeKey(finding));
  return told.size ? { ...summary, findings: summary.findings.filter(isLeft) } : summary;
}

/** The whole entry, for errors that are not about order. */
export function notAboutOrder({ error, count, blocks: [first] }: ErrorEntry): string {
  if (error.cause === 'interrupted')
    return `${counted(count, 'error')} only ${count > 1 ? 'say' : 'says'} that the run was interrupted, which is not about order.`;
  if (count > 1) return `${counted(count, 'error')} do not seem to be about order. Follow their own messages.`;
  const place = first?.error.location ? ` at ${codeSpan(where(first.error.location))}` : '';
  return `The error${first?.name ? ` on ${codeSpan(first.name)}` : place} does not seem to be about order. Follow its own message.`;
}

/** Where the cycles are numbered as in `cycles`. */
export function pointerToCycle({ error }: ErrorEntry, cycles: readonly { readonly id: string }[]): string[] {
  const index = cycles.findIndex(({ id }) => id === error.cycle);
  return index < 0 ? [] : [cycles.length > 1 ? `It is cycle ${index + 1}, below.` : 'It is the cycle below.'];
}

export const SUSPECTS_NOTE =
  'Not done when it began, and not ordered with it. The log does not prove that any is the cause.';

/** How far the source has come with an error. */
export function standingOf({ isMended, mayBeMended }: ReportedError): 'Mended' | 'May be mended' | 'Error' {
  return isMended ? 'Mended' : mayBeMended ? 'May be mended' : 'Error';
}
