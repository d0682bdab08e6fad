import { printTranscript, TRANSCRIPT_FILE } from '../parser/index.js';
import { filesOf } from './source.js';

const ACTIONS = { '+': 'create', '~': 'update', '-': 'delete', '<': 'read' };
const OUTCOMES = { '!': 'failed', '?': 'unfinished' };

/**
 * A run from steps such as `+t.a 0 4`: the action, the address, the start and the end. `!` after the end marks a failure,
 * and `?` a step that the log leaves unfinished. Within one second, what began earlier ends before anything begins.
 */
export function runOf(lines, settings = {}) {
  const steps = lines.map((line) => {
    const [, sign, address, start, end, mark] = /^(.)(\S+) ([\d.]+) ([\d.]+)([!?]?)$/.exec(line);
    return { address, action: ACTIONS[sign], start: +start, seconds: end - start, outcome: OUTCOMES[mark] ?? 'done' };
  });
  const events = steps.flatMap((step, i) => [
    { step, field: 'began', time: step.start, rank: i },
    { step, field: 'ended', time: step.start + step.seconds, rank: step.seconds ? -1 : i },
  ]);
  events.sort((a, b) => a.time - b.time || a.rank - b.rank);
  events.forEach(({ step, field }, place) => {
    if (field === 'began' || step.outcome === 'done') step[field] = place;
  });
  return { clock: 'stamped', steps: steps.sort((a, b) => a.began - b.began), ...settings };
}

/** The source with a run beside it, and an error for each failed step. */
export function withRun(source, lines, { mentions, ...settings } = {}) {
  const run = runOf(lines, settings);
  const failed = run.steps.filter(({ outcome }) => outcome === 'failed');
  const errors = failed.map(({ address, action }) => ({ cause: 'step-failed', address, action, mentions }));
  const transcript = printTranscript({ unknotTranscript: 1, printouts: [{ errors, run }] });
  return new Map([...filesOf(source), [TRANSCRIPT_FILE, transcript]]);
}
