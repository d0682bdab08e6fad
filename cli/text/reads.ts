import { withCommas, type DataSourceReport, type Summary } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { capped, chainLines, indent, section, type TextView } from './layout.js';

/** More than this many that are read during plan are only counted. */
const MOST_EARLY = 5;

function lateReadLines(
  pen: Pen,
  { id, read, reason, explanation, chain, knownAfterApply }: DataSourceReport,
): string[] {
  const deferred = capped(knownAfterApply, ({ node, attribute }) => [
    `(known after apply): ${printable(`${attribute} of ${node}`)}`,
  ]);
  return [
    `${printable(id)}: ${pen.paint('yellow', read)}${reason ? ` (${reason})` : ''}. ${pen.prose(explanation)}`,
    ...indent([...chainLines(pen, chain), ...deferred]),
  ];
}

function foldedLines(pen: Pen, late: readonly DataSourceReport[]): string[] {
  if (!late.length) return [];
  const isSure = late.every(({ read }) => read === 'apply');
  const verb = isSure ? (late.length > 1 ? 'are' : 'is') : 'may be';
  return [pen.paint('dim', `${withCommas(late.length)} ${verb} read during apply. --verbose says why.`)];
}

export function readsSection({ pen, isVerbose }: TextView, { about, dataSources, impact }: Summary): string[] {
  if (!about.hasReadTimes) return [];
  const late = dataSources.filter(({ read }) => read !== 'plan');
  // The impact has already named each read that the change defers.
  if (impact && !isVerbose) return section(pen, 'Data sources', foldedLines(pen, late));
  const early = dataSources.filter(({ read, hasInstances }) => read === 'plan' && hasInstances);
  const earlyLines =
    isVerbose || early.length <= MOST_EARLY
      ? early.map(({ id }) => `${printable(id)}: ${pen.paint('green', 'plan')}`)
      : [pen.paint('dim', `${withCommas(early.length)} are read during plan. --verbose lists them.`)];
  return section(pen, 'Data sources', [...capped(late, (source) => lateReadLines(pen, source)), ...earlyLines]);
}
