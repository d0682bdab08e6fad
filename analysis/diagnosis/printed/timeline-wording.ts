import { codeSpan, type PrintedRun, type PrintedStep } from '../../../parser/index.js';
import { counted, listed, withCommas } from '../../editing/index.js';
import { duration, lengthOf, LEAST_DELAY, type Limit, type Timing } from '../../timeline/index.js';

export interface RunFacts {
  readonly run: PrintedRun;
  readonly timing: Timing;
  readonly hasSource: boolean;
  readonly isSimulated: boolean;
  readonly isDestroy: boolean;
}

/** Of the steps that create or change, the share that the source may lack before that is worth saying. */
const MOST_LACKING = 0.2;

/** A step that runs says so every 10 seconds, and inferred starts are a little off. */
const LONGEST_SILENCE = 15;
const SAVE_BOTH = 'save both streams: `2>&1 | tee apply.log`.';

/** A step that took less of the run does not explain its length. */
const LEAST_SHARE_TOLD = 0.1;

const DOING = { create: 'creating', update: 'updating', delete: 'destroying', read: 'reading' } as const;

const doing = ({ action }: PrintedStep): string => DOING[action];

function secondsHeldOnPath({ slots, criticalPath }: Timing): number {
  return criticalPath.reduce((sum, i) => sum + (slots[i]?.held ?? 0), 0);
}

/** What took most of the critical path: one step, or waiting for a slot. */
function largestPart({ timing }: RunFacts): string {
  const { criticalPath, slots, seconds } = timing;
  const secondsOf = (i: number): number => slots[i]?.seconds ?? 0;
  const longest = criticalPath.reduce((best, i) => (secondsOf(i) > secondsOf(best) ? i : best), criticalPath[0] ?? -1);
  const [step, held] = [timing.trace.steps[longest], secondsHeldOnPath(timing)];
  if (held >= 1 && held > secondsOf(longest)) return `, ${duration(held)} of it waiting for a free slot`;
  if (!step || secondsOf(longest) < Math.max(1, LEAST_SHARE_TOLD * seconds)) return '';
  const share = duration(secondsOf(longest));
  return `, ${share === duration(seconds) ? 'all' : share} of it ${doing(step)} ${codeSpan(step.address)}`;
}

export function headlineOf(facts: RunFacts): string {
  const { run, timing, isSimulated, isDestroy } = facts;
  const name = isDestroy ? 'destroy' : 'apply';
  const [length, actual] = [duration(timing.seconds), duration(timing.actualSeconds)];
  const hasFailed = run.steps.some(({ outcome }) => outcome === 'failed');
  const isOpen = run.isCutOff || run.steps.some(({ outcome }) => outcome === 'unfinished');
  // A plain log does not show when a step failed.
  const lacksTimes = isOpen || run.steps.some(({ ended }) => ended === undefined);
  if (timing.actualSeconds < 1 && run.isInterrupted) return `The ${name} was interrupted`;
  if (timing.actualSeconds < 1 && lacksTimes)
    return hasFailed
      ? `The ${name} failed, and the log does not show after how long`
      : `The log does not show how long the ${name} took`;
  if (timing.actualSeconds < 1)
    return `The ${name} ${hasFailed ? 'failed after' : 'took'} less than a second, with ${counted(run.steps.length, 'step')}`;
  if (isSimulated)
    return `Without what is cut, the ${name} would ${length === actual ? `still take ${actual}` : `take ${length} instead of ${actual}`}`;
  if (run.isInterrupted) return `The ${name} ran for at least ${length} and was interrupted`;
  if (hasFailed) return `The ${name} ran for ${run.isCutOff ? 'at least ' : ''}${length} and failed`;
  return `The ${name} took ${isOpen ? 'at least ' : ''}${length}${largestPart(facts)}`;
}

function limitWords({ slots, from }: Limit): string {
  if (from === 'command') return `\`-parallelism=${slots}\``;
  return from === 'default'
    ? `Terraform’s default limit of ${slots} steps at once`
    : `What looks like \`-parallelism=${slots}\``;
}

function parallelismNotes({ timing }: RunFacts): string[] {
  const { trace, slots, seconds, raised } = timing;
  if (!trace.limit) return [];
  const limit = limitWords(trace.limit);
  if (!raised) {
    const mayHaveHeld = trace.secondsFull >= 1 && trace.steps.length > trace.limit.slots && !trace.nodes.some(Boolean);
    return mayHaveHeld
      ? [`${limit} was reached for ${duration(trace.secondsFull)}, and may have held steps back.`]
      : [];
  }
  const count = slots.filter(({ held }) => held >= LEAST_DELAY).length;
  const onPath = secondsHeldOnPath(timing);
  const share = onPath >= LEAST_DELAY ? `, which makes up ${duration(onPath)} of the critical path` : '';
  const isShorter = seconds - raised.seconds >= LEAST_DELAY && raised.slots > trace.limit.slots;
  const outlook = isShorter
    ? `With \`-parallelism=${raised.slots}\` the run would take about ${duration(raised.seconds)}, if the providers keep up.`
    : 'A higher `-parallelism` would not shorten the run.';
  return [`${limit}, and not the graph, held back ${counted(count, 'step')}${share}. ${outlook}`];
}

function sourceNotes({ timing: { trace }, hasSource }: RunFacts): string[] {
  const { steps } = trace;
  const guess = 'the path only follows which step ended just before the next began';
  if (!hasSource)
    return [
      `Without the source, ${guess}. Add the \`.tf\` files for the real path and the price of each \`depends_on\`.`,
    ];
  const lacking = steps.filter((_, i) => !trace.nodes[i]);
  if (lacking.length === steps.length) return [`The source declares none of the log’s addresses, so ${guess}.`];
  const notes: string[] = [];
  // What was removed from the source is destroyed, so a few such steps are no surprise.
  const made = lacking.filter(({ action }) => action !== 'delete');
  const [example] = made.length ? made : lacking;
  if (example && (made.length > steps.length * MOST_LACKING || lacking.length * 2 > steps.length))
    notes.push(
      `The source lacks ${withCommas(lacking.length)} of the log’s ${counted(steps.length, 'step')}, such as ${codeSpan(example.address)}. For those, ${guess}.`,
    );
  const opaque = trace.nodes.find((node) => node?.missing === 'source');
  if (opaque) notes.push(`Inside modules whose source is missing, such as ${codeSpan(opaque.id)}, ${guess}.`);
  return notes;
}

function priceNotes({ timing: { priced, unpriced } }: RunFacts): string[] {
  const notes: string[] = [];
  if (priced.some(({ seconds }) => Math.round(seconds)))
    notes.push('The seconds of a `depends_on` are its price, and no advice to delete it: the order may be needed.');
  if (unpriced.length)
    notes.push(
      `Only the \`depends_on\` entries that held a step longest are timed, and ${withCommas(unpriced.length)} more are left out.`,
    );
  return notes;
}

/** What the log lacks. */
export function notesOnEnd({ steps, isCutOff, isInterrupted }: PrintedRun): string[] {
  const unfinished = steps.filter(({ outcome }) => outcome === 'unfinished');
  const count = counted(unfinished.length, 'step');
  if (isInterrupted) return unfinished.length ? [`The interruption left ${count} unfinished.`] : [];
  if (!isCutOff && !unfinished.length) return [];
  const cutOff = `The log is cut off${unfinished.length ? `, with ${count} unfinished` : ''}, so the run may have taken longer.`;
  if (!isCutOff || !unfinished.length || steps.some(({ outcome }) => outcome === 'failed')) return [cutOff];

  const end = lengthOf(steps);
  const silent = unfinished.filter(({ start, seconds }) => end - start - seconds > LONGEST_SILENCE);
  if (!silent.length) return [`${cutOff} If it failed, ${SAVE_BOTH}`];
  const names = listed(
    silent.map(({ address }) => address),
    3,
  );
  const failed = `${names} fell silent while other steps went on, and probably failed. The log has no error, so ${SAVE_BOTH}`;
  return silent.length < unfinished.length ? [cutOff, failed] : [failed];
}

export function notesOn(facts: RunFacts): string[] {
  const { run, isSimulated } = facts;
  return [
    ...parallelismNotes(facts),
    ...(isSimulated ? ['This is a replay in which each step takes as long as it did.'] : []),
    ...notesOnEnd(run),
    ...sourceNotes(facts),
    ...priceNotes(facts),
    ...(run.clock === 'inferred'
      ? ['A plain log has durations and order but no clock, so the starts are inferred. `-json` gives exact ones.']
      : []),
  ];
}
