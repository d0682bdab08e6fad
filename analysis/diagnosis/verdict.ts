import { isGap, type Diagnostic } from '../../parser/index.js';
import type { Cycle } from '../cycles/index.js';
import { counted } from '../editing/index.js';

/** The answer to "is there a cycle?". The status line is its wording. */
export interface Verdict {
  readonly kind: 'cycles' | 'possible-cycles' | 'cannot-tell' | 'no-cycles';
  /** Of the cycles of that kind. */
  readonly count: number;
  /** Whether a part of the input could not be read, and may hide more. */
  readonly isPartial: boolean;
  /** How many cycles `--since` or a baseline leaves out. */
  readonly oldCycles?: number | undefined;
}

/** What a verdict is made from: an analysis, or a report. */
interface Evidence {
  readonly cycles: readonly Pick<Cycle, 'certain'>[];
  readonly diagnostics: readonly Pick<Diagnostic, 'hidesEdges'>[];
}

/** The only way to a verdict, so that it is lowered exactly where a gap is named. */
export function verdictOf({ cycles, diagnostics }: Evidence): Verdict {
  const isPartial = diagnostics.some(isGap);
  const certain = cycles.filter((cycle) => cycle.certain).length;
  if (certain) return { kind: 'cycles', count: certain, isPartial };
  if (cycles.length) return { kind: 'possible-cycles', count: cycles.length, isPartial };
  return { kind: isPartial ? 'cannot-tell' : 'no-cycles', count: 0, isPartial };
}

export function statusLine({ kind, count, oldCycles }: Verdict): string {
  switch (kind) {
    case 'cycles':
      return counted(count, 'cycle');
    case 'possible-cycles':
      return counted(count, 'possible cycle');
    case 'cannot-tell':
      return 'Cannot tell';
    case 'no-cycles':
      return oldCycles ? 'No new cycles' : 'No cycles';
  }
}

/** What can still be said under "Cannot tell". */
export const NONE_IN_SIGHT = 'There is no cycle in what was understood.';
