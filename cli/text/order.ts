import { duration, type OrderReport } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { indent } from './layout.js';

const MOST_IN_WAVE = 8;

export function orderLines(
  { prose }: Pen,
  { create, destroy, longestChain, blocked, withoutInstances = [], dependsOn, isApply, seconds: total }: OrderReport,
): string[] {
  const waves = (title: string, all: OrderReport['create']): string[] =>
    all.length ? [title, ...indent(all.map((wave, i) => `${i + 1}. ${printable(wave.join(', '))}`))] : [];
  const byTime = total === undefined ? '' : ` by the log’s times, ${duration(total)}`;
  const verdictOn = ({ lengthens, seconds }: OrderReport['dependsOn'][number]): string => {
    if (seconds !== undefined) return `added ${seconds ? duration(seconds) : 'no time'}`;
    return `${lengthens ? 'lengthens' : 'does not lengthen'} the chain${byTime && ' of waves, and is not timed'}`;
  };
  return [
    ...(isApply
      ? waves('Apply, in waves:', create)
      : [...waves('Create, in waves:', create), ...waves('Destroy, in waves:', destroy)]),
    ...(longestChain.length ? [`Longest chain${byTime}: ${printable(longestChain.join(', then '))}`] : []),
    ...(blocked.length ? [`Blocked by a cycle: ${printable(blocked.join(', '))}`] : []),
    ...(withoutInstances.length ? [`No instances, so in no wave: ${printable(withoutInstances.join(', '))}`] : []),
    ...dependsOn
      .filter(({ isCopy, isBlocked }) => !isCopy && !isBlocked)
      .map((entry) => {
        const { sentence, calls } = entry;
        const copies = calls > 1 ? ` (one line, in ${calls} calls of its module)` : '';
        return `${prose(sentence)}${copies}: ${verdictOn(entry)}`;
      }),
  ];
}

/** Between roots, destroying is merely the reverse. */
export function runOrderLines({ create, blocked }: OrderReport): string[] {
  const names = (all: readonly string[]): string =>
    printable(all.slice(0, MOST_IN_WAVE).join(', ')) +
    (all.length > MOST_IN_WAVE ? ` and ${all.length - MOST_IN_WAVE} more` : '');
  return [
    ...create.map((wave, i) => `${i + 1}. ${names(wave)}`),
    ...(blocked.length ? [`Blocked by a cycle: ${names(blocked)}`] : []),
  ];
}
