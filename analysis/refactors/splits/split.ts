export interface Layer {
  /** The root's own resources and module calls. */
  readonly addresses: readonly string[];
  /** With those inside the calls. */
  readonly resources: number;
  /** How many calls lead to a module whose source is missing, and whose resources are not counted. */
  readonly unseenModules: number;
}

/** A place to cut a root in two layers, of which the upper depends on the lower, and never the other way. */
export interface Split {
  /** What `move` takes: the addresses that leave, and a free folder for them. */
  readonly addresses: readonly string[];
  readonly intoRoot: string;
  /** Which of the layers leaves. */
  readonly leaving: 'upper' | 'lower';
  readonly upper: Layer;
  readonly lower: Layer;
  /** The code of each value that the upper layer takes from the lower. */
  readonly values: readonly string[];
  /** How many `depends_on` entries, and waits that nobody wrote, become the order of the roots. With no value and no wait, there is no order. */
  readonly waits: number;
  /** Sentences on what speaks for it. */
  readonly merits: readonly string[];
}

export interface Splits {
  /** Best first. */
  readonly splits: readonly Split[];
  /** Why there is no good one. */
  readonly reason?: string;
}
