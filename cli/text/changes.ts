import { where, type Summary } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { capped, indent } from './layout.js';

const MOST_EFFECTS = 8;

/** What is replaced and why, by first cause. */
export function changesSection(pen: Pen, { plan, changes = [] }: Summary): string[] {
  if (!plan) return [];
  const byNode = new Map(changes.map((change) => [change.because[0], change]));
  const line = (node: string): string => {
    const change = byNode.get(node);
    const place = pen.paint('dim', printable(where(change?.chain[0]?.location)));
    return `${printable(node)}: ${pen.prose(change?.explanation ?? '')} ${place}`.trimEnd();
  };
  const causes = capped(plan.firstCauses, ({ node, effects }) => [
    line(node),
    ...indent(capped(effects, (effect) => [`→ ${line(effect)}`], MOST_EFFECTS)),
  ]);
  return ['', pen.paint('bold', plan.headline), ...indent(causes)];
}
