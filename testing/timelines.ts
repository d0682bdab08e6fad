/** A step that is created in its own second, unless `more` says otherwise. */
export const stepAt = (address, start, more = {}) => ({
  address,
  action: 'create',
  start,
  seconds: 1,
  outcome: 'done',
  ...more,
});

/** `count` steps, ten at a time, named by `addressOf`. */
export const manySteps = (count, addressOf, moreOf = () => ({})) =>
  Array.from({ length: count }, (_, i) => stepAt(addressOf(i), Math.floor(i / 10), moreOf(i)));

export function timelineOf(steps, more = {}) {
  return {
    seconds: steps.reduce((last, { start, seconds }) => Math.max(last, start + seconds), 0),
    headline: '',
    notes: [],
    isDestroy: false,
    areStartsInferred: false,
    steps,
    criticalPath: steps.filter(({ isCritical }) => isCritical).map(({ address }) => address),
    dependsOn: [],
    ...more,
  };
}

const WORDS = {
  create: ['Creating', 'Creation'],
  update: ['Modifying', 'Modifications'],
  delete: ['Destroying', 'Destruction'],
  read: ['Reading', 'Read'],
};

/** The plain log of these steps. */
export function logOf(steps) {
  const events = steps.flatMap(({ address, action, start, seconds, outcome }) => {
    const [doing, done] = WORDS[action];
    const began = { at: start + 0.1, line: `${address}: ${doing}...` };
    const ended = { at: start + (seconds || 0.2), line: `${address}: ${done} complete after ${seconds}s` };
    return outcome === 'done' ? [began, ended] : [began];
  });
  const errors = steps
    .filter(({ outcome }) => outcome === 'failed')
    .map(({ address }) => `\nError: it was refused\n\n  with ${address},\n  on main.tf line 1:\n`);
  const end = errors.length ? errors : [`\nApply complete! Resources: ${steps.length} added, 0 changed, 0 destroyed.`];
  return `${[...events.sort((a, b) => a.at - b.at).map(({ line }) => line), ...end].join('\n')}\n`;
}
