import type { DataSourceReport, Summary } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { capped, chainLines, indent, section } from './layout.js';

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

export function readsSection(pen: Pen, { about, dataSources }: Summary): string[] {
  if (!about.hasReadTimes) return [];
  const late = dataSources.filter(({ read }) => read !== 'plan');
  const early = dataSources.filter(({ read, hasInstances }) => read === 'plan' && hasInstances);
  return section(pen, 'Data sources', [
    ...capped(late, (source) => lateReadLines(pen, source)),
    ...capped(early, ({ id }) => [`${printable(id)}: ${pen.paint('green', 'plan')}`]),
  ]);
}
