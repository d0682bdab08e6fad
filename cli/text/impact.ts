import { impactNotes, writtenName, type Summary } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { capped, section } from './layout.js';

export function impactSection(pen: Pen, { impact }: Summary): string[] {
  if (!impact) return [];
  const effects = capped(impact.effects, ({ id, effect, explanation }) => [
    `${printable(writtenName(id))}: ${pen.paint('yellow', effect)}. ${pen.prose(explanation)}`,
  ]);
  return section(pen, 'Impact of the change', [...impactNotes(impact).map(pen.prose), ...effects]);
}
