import type { GraphNode, PrintedError, Printout, Span } from '../../../../parser/index.js';
import type { Cycle } from '../../../cycles/index.js';
import type { Hop } from '../../../evaluate/index.js';
import type { Finding } from '../../../findings/index.js';
import type { Analysis, Evaluated } from '../../analysis.js';
import type { ReportedKind } from '../error-report.js';

export interface CauseWording {
  readonly kind: ReportedKind;
  readonly title: string;
  readonly meaning: string;
  readonly remedy: string;
  /** Completes "Add the configuration to see …". */
  readonly gain: string;
}

/** What the source says to one error. */
export interface Explanation {
  readonly finding?: Finding | undefined;
  readonly cycle?: Cycle | undefined;
  readonly sentence?: string | undefined;
  /** In the place of the usual one, where the source shows that another is due. */
  readonly remedy?: string | undefined;
  /** What to add for an exact answer. */
  readonly wanted?: string | undefined;
  readonly chain?: readonly Hop[] | undefined;
  /** The line to open, where it is not that of the error's block. */
  readonly span?: Span | undefined;
  readonly isMended?: boolean | undefined;
  readonly mayBeMended?: true | undefined;
}

/** One error, set against a root's source. */
export interface Inquiry {
  readonly analysis: Analysis;
  readonly evaluated: Evaluated;
  readonly error: PrintedError;
  readonly printout: Printout;
  /** Its block, in each call of the module where the text does not say which. */
  readonly nodes: readonly [GraphNode, ...GraphNode[]];
}

export const UNEXPLAINED = 'The source does not explain it.';
