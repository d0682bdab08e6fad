import { unexplainedChanges, where, writtenName, type ArgumentReport, type Summary } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { capped, indent, type TextView } from './layout.js';

const MOST_EFFECTS = 8;
const MOST_SOURCES = 4;
const MOST_OTHERS = 12;

/** The way to each variable or literal that is not written in the argument itself. */
function sourceLines(pen: Pen, { name, sources }: ArgumentReport): string[] {
  const elsewhere = sources.filter(({ node, through }) => node ?? through.length);
  const line = ({ label, through, location: place }: (typeof sources)[number]): string[] => {
    const way = [name, ...through.map(({ node }) => writtenName(node))].map(printable).join(' ← ');
    return [`${way} ← ${pen.prose(label)} ${pen.paint('dim', printable(where(place)))}`.trimEnd()];
  };
  return capped(elsewhere, line, MOST_SOURCES);
}

/** What is replaced and why, by first cause. */
export function changesSection({ pen, isVerbose }: TextView, { plan, changes = [], timeline }: Summary): string[] {
  if (!plan) return [];
  const byNode = new Map(changes.map((change) => [change.because[0], change]));
  const line = (node: string): string => {
    const change = byNode.get(node);
    const place = pen.paint('dim', printable(where(change?.chain[0]?.location)));
    return `${printable(node)}: ${pen.prose(change?.explanation ?? '')} ${place}`.trimEnd();
  };
  const causes = capped(plan.firstCauses, ({ node, effects }) => [
    line(node),
    ...indent(byNode.get(node)?.arguments.flatMap((argument) => sourceLines(pen, argument)) ?? []),
    ...indent(capped(effects, (effect) => [`→ ${line(effect)}`], MOST_EFFECTS)),
  ]);
  // A log is read for its errors and its times, and the timeline names each step.
  const others = plan.isPrinted && (!timeline || isVerbose) ? unexplainedChanges(plan, changes) : [];
  if (timeline && !causes.length && !others.length) return [];
  const rest = capped(others, ({ because: [node = ''] }) => [line(node)], isVerbose ? Infinity : MOST_OTHERS);
  const notes = (plan.notes ?? []).map((note) => pen.paint('dim', pen.prose(note)));
  return ['', pen.paint('bold', plan.headline), ...indent([...causes, ...rest, ...notes])];
}
