import { counted, type Split } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { indent } from './layout.js';

const WIDTH = 72;

/** A split, with the command that makes it. */
export interface Offer extends Split {
  readonly command: string;
}

function sizeOf({ resources, unseenModules }: Split['upper']): string {
  const unseen = `${counted(unseenModules, 'module')} without source`;
  if (!unseenModules) return counted(resources, 'resource');
  return resources ? `${counted(resources, 'resource')} and ${unseen}` : unseen;
}

/** As many as fit on a line, and one at least. */
function someOf(addresses: readonly string[]): string {
  const lineWith = (count: number): string =>
    addresses.slice(0, count).join(', ') + (count < addresses.length ? ` and ${addresses.length - count} more` : '');
  let count = 1;
  while (count < addresses.length && lineWith(count + 1).length <= WIDTH) count++;
  return printable(lineWith(count));
}

function boxLines(split: Split, side: Split['leaving']): string[] {
  const name = side === split.leaving ? `${split.intoRoot}/ (new)` : 'this root';
  return [`${printable(name)}: ${sizeOf(split[side])}`, someOf(split[side].addresses)];
}

function arrowLines({ values, waits }: Split): string[] {
  if (!values.length && !waits) return ['   (no order)'];
  const needs = [
    ...(values.length ? [`takes ${counted(values.length, 'value')}`] : []),
    ...(waits ? [`keeps ${counted(waits, 'wait')} by running later`] : []),
  ];
  return [`   │ ${needs.join(', and ')}`, ...values.map((code) => `   │   ${printable(code)}`), '   ▼'];
}

function picture({ paint }: Pen, split: Split): string[] {
  const [upper, lower] = [boxLines(split, 'upper'), boxLines(split, 'lower')];
  const width = Math.max(...[...upper, ...lower].map(({ length }) => length));
  const [rule, side] = ['─'.repeat(width + 2), paint('dim', '│')];
  const box = (lines: readonly string[]): string[] => [
    paint('dim', `┌${rule}┐`),
    ...lines.map((line) => `${side} ${line.padEnd(width)} ${side}`),
    paint('dim', `└${rule}┘`),
  ];
  return [...box(upper), ...arrowLines(split), ...box(lower)];
}

function offerLines(pen: Pen, offer: Offer, place: number): string[] {
  const { paint, prose } = pen;
  const title = `${place + 1}. Move ${sizeOf(offer[offer.leaving])} to \`${offer.intoRoot}\``;
  const lines = [...picture(pen, offer), ...offer.merits.map(prose), paint('cyan', printable(offer.command))];
  return ['', paint('bold', prose(title)), ...indent(lines, 3)];
}

export function splitLines(pen: Pen, offers: readonly Offer[], reason = ''): string[] {
  if (!offers.length) return [`No good place to cut this root. ${pen.prose(reason)}`];
  const order = offers.length > 1 ? ', best first' : '';
  return [
    `${counted(offers.length, 'place')} to cut this root${order}. A command prints its patch, and with --write makes it.`,
    ...offers.flatMap((offer, place) => offerLines(pen, offer, place)),
  ];
}
