import { runsGivenEarlier, type CycleReport, type FixReport } from '../../analysis/index.js';
import { briefFix, fixLines, whereScriptIs } from './fixes.js';
import { printable, type Pen } from '../terminal.js';
import { capped, excerpt, indent, type TextAt } from './layout.js';

function bestFixLines(pen: Pen, best: FixReport, earlier: readonly CycleReport[]): string[] {
  const given = runsGivenEarlier(best, earlier);
  if (given) return [`${pen.paint('green', 'Fix:')} ${given}`];
  return [...fixLines(pen, best, true), ...whereScriptIs(pen, best)];
}

/** `earlier` are the cycles of the same root that are printed before this one. */
export function cycleLines(
  pen: Pen,
  textAt: TextAt,
  { members, steps, certain, note, written = [], fixes: [best, ...others] }: CycleReport,
  i: number,
  place = '',
  earlier: readonly CycleReport[] = [],
): string[] {
  const heading = `${certain ? 'Cycle' : 'Possible cycle'} ${i + 1}${printable(place)}: ${members.length} ${members.length === 1 ? 'member' : 'members'}`;
  const loop = steps.length
    ? capped(steps, ({ sentence, location }, step) => [
        `${step + 1}. ${pen.prose(sentence)}`,
        ...indent(excerpt(pen, textAt, location), 3),
      ])
    : capped(members, (member) => [`- ${printable(member)}`]);
  const waits = capped(written, ({ sentence, location }) => [
    `- ${pen.prose(sentence)}`,
    ...indent(excerpt(pen, textAt, location)),
  ]);
  return [
    '',
    pen.paint('bold', heading),
    ...indent([
      ...loop,
      ...(waits.length ? ['', 'The source has these waits between them:', ...waits] : []),
      ...(note ? [pen.prose(note)] : []),
      '',
      ...(best ? bestFixLines(pen, best, earlier) : []),
      ...others.map((fix) => briefFix(pen, 'Or:', fix)),
    ]),
  ];
}
