import type { VariableSetting } from '../../parser/index.js';
import type { DiskPlace } from '../roots/index.js';

/** As `root`, asks for the graph between the root modules. */
export const ALL_ROOTS = '*';

export interface Cut {
  readonly from: string;
  readonly to: string;
}

export interface Options {
  /** A root module's folder, the path of a plan or a DOT file, or `ALL_ROOTS`. By default, the first root. */
  readonly root?: string | undefined;
  readonly scenario?: 'first-apply' | 'steady' | undefined;
  /** Addresses to replace. Any makes the scenario the steady state. */
  readonly replace?: readonly string[] | undefined;
  /** Root variables that get a new value, and resources that are updated in place. Any makes it the steady state too. */
  readonly change?: readonly string[] | undefined;
  /** As `-var` and `-var-file`, with each file among the workspace's. The last value wins. */
  readonly variables?: readonly VariableSetting[] | undefined;
  /** For a plan with a cycle: the run of its way out to show in its place, from 0. */
  readonly run?: number | undefined;
  /** Told now and then how far long work has come. */
  readonly onProgress?: ((progress: string) => void | Promise<void>) | undefined;
  /** The roots that are checked together. `ALL_ROOTS` takes only these, and reports what lies between them. */
  readonly roots?: readonly string[] | undefined;
  /** Where the files lie, which Terragrunt's path functions can tell. */
  readonly disk?: DiskPlace | undefined;
  /** Edges to leave out as a what-if. */
  readonly cuts?: readonly Cut[] | undefined;
  /** Whether the files are only a part of their module. By default, a single file is. */
  readonly fragment?: boolean | undefined;
}
