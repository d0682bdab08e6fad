import type { Span } from '../../parser/index.js';

/** A place that reads the outputs of another root. */
export interface OutputUse {
  /** Undefined where the outputs are taken as a whole, or by a computed name. */
  readonly output: string | undefined;
  readonly span: Span;
  /** The id of the node that it is written in, or a unit's `dependency.NAME`. */
  readonly node: string;
  /** Whether the run surely fails if there is no such output. */
  readonly isRequired: boolean;
  /** Whether a mock may stand in for it, under some commands at least. */
  readonly isMocked?: boolean;
}

/** How a unit passes on what it reads. */
export interface UnitOutputUse extends OutputUse {
  /** The input that it is part of. Undefined where it is not under a key of `inputs`. */
  readonly input: string | undefined;
  /** Whether the input is just that output. */
  readonly isPassedAsItIs: boolean;
}

interface Link {
  readonly from: string;
  readonly to: string;
  /** Whether it may be another root that is read, or none. */
  readonly isDoubtful: boolean;
}

/** All that one data source or `dependency` block of `from` reads of `to`. */
export type OutputRead = Link &
  (
    | {
        readonly kind: 'state';
        readonly lookup: string;
        /** The address of the data source's instance. */
        readonly instance: string;
        readonly uses: readonly OutputUse[];
      }
    | { readonly kind: 'unit'; readonly uses: readonly UnitOutputUse[] }
  );
