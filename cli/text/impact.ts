import {
  counted,
  effectGroups,
  impactNotes,
  readerHeadline,
  readerNotes,
  where,
  withCommas,
  writtenName,
  type EffectGroup,
  type ReaderReport,
  type Summary,
} from '../../analysis/index.js';
import { printable } from '../terminal.js';
import { indent, section, type TextView } from './layout.js';

const COLOURS = { bad: 'red', caution: 'yellow', good: 'green', plain: 'bold' } as const;
const MOST_REASONS = 12;
const MOST_ALIKE = 5;
const MOST_READERS = 10;

const more = (count: number): string[] => (count > 0 ? [`… and ${withCommas(count)} more; --verbose lists them`] : []);

function groupLines({ pen, isVerbose }: TextView, { label, tone, isFolded, effects, reasons }: EffectGroup): string[] {
  const heading = `${label} (${withCommas(effects.length)})`;
  if (isFolded && !isVerbose) return [pen.paint('dim', `${heading}: --verbose lists them`)];
  // Nothing that is surely replaced is left out.
  const isWhole = isVerbose || tone === 'bad';
  const shown = isWhole ? reasons : reasons.slice(0, MOST_REASONS);
  const lines = shown.flatMap(({ explanation, effects: alike }) => {
    const names = alike.map(({ id }) => printable(writtenName(id)));
    if (names.length === 1) return [`${names.join()}: ${pen.prose(explanation)}`];
    const listed = isWhole ? names : names.slice(0, MOST_ALIKE);
    return [
      `For each of ${counted(names.length, 'object')}: ${pen.prose(explanation)}`,
      ...indent([...listed, ...more(names.length - listed.length)]),
    ];
  });
  const left = reasons.slice(shown.length).flatMap((reason) => reason.effects);
  return [pen.paint(COLOURS[tone], heading), ...indent([...lines, ...more(left.length)])];
}

function readerLines(view: TextView, reader: ReaderReport): string[] {
  const { prose, paint } = view.pen;
  const groups = effectGroups(reader.effects).flatMap((group) => groupLines(view, group));
  return [
    `${prose(readerHeadline(reader))} ${paint('dim', printable(where(reader.reads[0]?.location)))}`,
    ...indent([...readerNotes(reader).map(prose), ...groups]),
  ];
}

export function impactSection(view: TextView, { impact }: Summary): string[] {
  if (!impact) return [];
  const groups = effectGroups(impact.effects).flatMap((group) => groupLines(view, group));
  const readers = view.isVerbose ? impact.readers : impact.readers.slice(0, MOST_READERS);
  return [
    ...section(view.pen, 'Impact of the change', [...impactNotes(impact).map(view.pen.prose), ...groups]),
    ...section(view.pen, `Then, in ${counted(impact.readers.length, 'other root')}`, [
      ...readers.flatMap((reader) => readerLines(view, reader)),
      ...more(impact.readers.length - readers.length),
    ]),
  ];
}
