import type { TimelineRow } from '../../../analysis/view/timeline/index.js';

/** The index of the row that a key leads to, as in any tree. `page` is how many rows are in sight. */
export function rowAfterKey(
  key: string,
  rows: readonly TimelineRow[],
  current: TimelineRow | undefined,
  page: number,
): number | undefined {
  const at = current ? rows.indexOf(current) : -1;
  const above = rows.findLastIndex(({ depth }, i) => i < at && depth < (current?.depth ?? 0));
  const targets: Readonly<Record<string, number>> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    ArrowRight: current?.fold ? at + 1 : at,
    ArrowLeft: above < 0 ? at : above,
    PageDown: at + page,
    PageUp: at - page,
    Home: 0,
    End: rows.length - 1,
  };
  const target = targets[key];
  return target === undefined ? undefined : Math.max(0, Math.min(target, rows.length - 1));
}
