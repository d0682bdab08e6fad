import {
  ALL_SHOWN,
  createTally,
  CYCLES_SHOWN,
  errorEntriesOf,
  SHOWN_IN_MARKDOWN,
  withoutExplaining,
  type Shown,
  type Summary,
} from '../../analysis/index.js';
import { MOST_IN_FULL } from '../text/problems.js';
import type { CheckFlags } from './flags.js';

/** Is asked once for each root, in the order of the report. */
export type ShownIn = (summary: Summary) => Shown;

const NONE_SHOWN: Shown = { cycle: () => false, finding: () => false };

/** Of each rule's findings, the text prints the first few in full, and no note. It counts across the roots, and not what explains an error. */
function shownInText(isRepository: boolean): ShownIn {
  const newsIn = createTally();
  const counts = new Map<string, number>();
  return (summary) => {
    const inFull = new Set<string>();
    for (const { rule, severity, finding } of newsIn(withoutExplaining(summary, errorEntriesOf([summary])))) {
      const key = `${severity} ${rule}`;
      const count = counts.get(key) ?? 0;
      counts.set(key, count + 1);
      if (finding && severity !== 'note' && count < MOST_IN_FULL) inFull.add(finding.id);
    }
    return { areFew: true, cycle: ({ certain }) => certain || !isRepository, finding: ({ id }) => inFull.has(id) };
  };
}

/** Which cycles and findings the report will print with their fixes. */
export function shownBy({ format, verbose, writeBaseline }: CheckFlags, isRepository: boolean): ShownIn {
  if (writeBaseline !== undefined) return () => NONE_SHOWN;
  if (format === 'json' || (format === 'text' && verbose)) return () => ALL_SHOWN;
  if (format === 'text') return shownInText(isRepository);
  return () => (format === 'markdown' ? SHOWN_IN_MARKDOWN : CYCLES_SHOWN);
}
