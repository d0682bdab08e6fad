import {
  counted,
  effectGroups,
  impactNotes,
  withCommas,
  writtenName,
  type EffectGroup,
  type Summary,
} from '../../analysis/index.js';
import { printable } from '../terminal.js';
import { indent, section, type TextView } from './layout.js';

const COLOURS = { bad: 'red', caution: 'yellow', good: 'green', plain: 'bold' } as const;
const MOST_REASONS = 12;
const MOST_ALIKE = 5;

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
      `${counted(names.length, 'object')}: ${pen.prose(explanation)}`,
      ...indent([...listed, ...more(names.length - listed.length)]),
    ];
  });
  const left = reasons.slice(shown.length).flatMap((reason) => reason.effects);
  return [pen.paint(COLOURS[tone], heading), ...indent([...lines, ...more(left.length)])];
}

export function impactSection(view: TextView, { impact }: Summary): string[] {
  if (!impact) return [];
  const groups = effectGroups(impact.effects).flatMap((group) => groupLines(view, group));
  return section(view.pen, 'Impact of the change', [...impactNotes(impact).map(view.pen.prose), ...groups]);
}
