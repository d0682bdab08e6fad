import type { CycleReport } from '../../analysis/index.js';
import { briefFix, fixLines, whereScriptIs } from './fixes.js';
import { printable, type Pen } from '../terminal.js';
import { capped, excerpt, indent, type TextAt } from './layout.js';

export function cycleLines(
  pen: Pen,
  textAt: TextAt,
  { members, steps, certain, note, fixes: [best, ...others] }: CycleReport,
  i: number,
  place = '',
): string[] {
  const heading = `${certain ? 'Cycle' : 'Possible cycle'} ${i + 1}${printable(place)}: ${members.length} ${members.length === 1 ? 'member' : 'members'}`;
  const loop = steps.length
    ? capped(steps, ({ sentence, location }, step) => [
        `${step + 1}. ${pen.prose(sentence)}`,
        ...indent(excerpt(pen, textAt, location), 3),
      ])
    : capped(members, (member) => [`- ${printable(member)}`]);
  return [
    '',
    pen.paint('bold', heading),
    ...indent([
      ...loop,
      ...(note ? [pen.prose(note)] : []),
      '',
      ...(best ? [...fixLines(pen, best, true), ...whereScriptIs(pen, best)] : []),
      ...others.map((fix) => briefFix(pen, 'Or:', fix)),
    ]),
  ];
}
