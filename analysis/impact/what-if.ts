import type { GraphNode } from '../../parser/index.js';
import type { Doubt } from '../evaluate/index.js';
import type { Reconfiguration, Run } from '../predict/index.js';

/** By the name of the argument. */
export type Doubts = ReadonlyMap<string, Doubt>;

/** A scenario beside the steady state. */
export interface Comparison {
  readonly run: Run;
  readonly steady: Run;
  /** The ids of the resources that the user chose to replace. */
  readonly replaced: ReadonlySet<string>;
  /** The objects whose provider may get new settings. */
  readonly reconfigured: ReadonlyMap<GraphNode, Reconfiguration>;
}

export interface WhatIf extends Comparison {
  /** The nodes whose value the choice may change. */
  readonly touched: ReadonlySet<GraphNode>;
}
