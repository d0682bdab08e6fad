import type { Span } from '../../../parser/index.js';

/** A value that one root module gives as an output, and the other takes as a variable. */
export interface Handover {
  readonly output: string;
  readonly variable: string;
  /** `forward` is from the root that the declarations leave to the one that they go to. */
  readonly direction: 'forward' | 'backward';
}

/** Where declarations went, so that the two revisions can be compared object by object. */
export interface Relocation {
  /** The folder of the root module that holds them afterwards. */
  readonly root: string;
  /** From the old address of each resource, data source and module call that left, to its new one. */
  readonly moved: ReadonlyMap<string, string>;
  readonly handovers: readonly Handover[];
  /** The values that the first root took from the other one before. */
  readonly standing: readonly Handover[];
  /** Each `ADDRESS.argument` that holds a path from the root's folder, and so is spelt otherwise afterwards. */
  readonly respelt: readonly string[];
  /** The same for lookups, which find the same file and change nothing. */
  readonly rebased: readonly string[];
}

/** The declarations cannot be moved without harm. The message completes "because …". */
export class Immovable extends Error {
  constructor(
    reason: string,
    readonly span: Span | undefined,
    /** The whole addresses that would have to move too. */
    readonly alsoMove: readonly string[],
  ) {
    super(reason);
  }
}

export function refuse(reason: string, span?: Span, alsoMove: readonly string[] = []): never {
  throw new Immovable(reason, span, alsoMove);
}
