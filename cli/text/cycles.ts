import {
  counted,
  namesInCycle,
  runsGivenEarlier,
  where,
  WHOLE_NAMES,
  type CycleReport,
  type FixReport,
} from '../../analysis/index.js';
import { briefFix, fixLines, whereScriptIs } from './fixes.js';
import { printable, type Pen } from '../terminal.js';
import { capped, excerpt, indent, NAME_ROOM, shortening, type TextView } from './layout.js';

function bestFixLines(pen: Pen, best: FixReport, earlier: readonly CycleReport[]): string[] {
  const given = runsGivenEarlier(best, earlier);
  if (given) return [`${pen.paint('green', 'Fix:')} ${given}`];
  return [...fixLines(pen, best, true), ...whereScriptIs(pen, best)];
}

/** A module that is called several times has its loop once in each call. */
function isOnSameLines(cycle: CycleReport, other: CycleReport): boolean {
  const isSamePlace = ({ location }: CycleReport['steps'][number], i: number): boolean => {
    const its = other.steps[i]?.location;
    return !!location && where(location) === where(its) && location.column === its?.column;
  };
  const isAlike = cycle.certain === other.certain && cycle.members.length === other.members.length;
  return (
    isAlike && cycle.steps.length > 0 && cycle.steps.length === other.steps.length && cycle.steps.every(isSamePlace)
  );
}

/** `earlier` are the cycles of the same root that are printed before this one. */
export function cycleLines(
  { pen: plainPen, textAt, isVerbose }: TextView,
  cycle: CycleReport,
  i: number,
  place = '',
  earlier: readonly CycleReport[] = [],
): string[] {
  const { members, steps, certain, note, written = [] } = cycle;
  const [best, ...others] = cycle.fixes;
  const names = isVerbose ? WHOLE_NAMES : namesInCycle(cycle, NAME_ROOM);
  const pen = shortening(plainPen, names);
  const title = `${certain ? 'Cycle' : 'Possible cycle'} ${i + 1}${printable(place)}`;
  const inModule = names.module && ` in ${printable(names.module)}`;
  const heading = `${title}: ${counted(members.length, 'member')}${inModule}`;
  const twin = names.module ? earlier.findIndex((other) => isOnSameLines(cycle, other)) : -1;
  if (twin >= 0) return ['', `${pen.paint('bold', heading)}, on the same lines as cycle ${twin + 1}`];
  const loop = steps.length
    ? capped(steps, ({ sentence, location }, step) => [
        `${step + 1}. ${pen.brief(sentence)}`,
        ...indent(excerpt(pen, textAt, location), 3),
      ])
    : capped(members, (member) => [`- ${printable(member)}`]);
  const waits = capped(written, ({ sentence, location }) => [
    `- ${pen.brief(sentence)}`,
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
      ...others.flatMap((fix) => briefFix(pen, 'Or:', fix)),
    ]),
  ];
}
