import type { Edge, EdgeKind } from '../../parser/index.js';
import type { KeptPrintout } from './printed/printouts.js';

/** As `root`, asks for the graph between the root modules. */
export const ALL_ROOTS = '*';

export interface Cut {
  readonly from: string;
  readonly to: string;
  /** Without it, every edge between the two. */
  readonly kind?: EdgeKind | undefined;
}

/** Tells whether an edge is among the cuts. */
export function cutTest(cuts: readonly Cut[]): (edge: Edge) => boolean {
  const keys = new Set(cuts.map(({ from, to, kind = '' }) => `${from}\n${to}\n${kind}`));
  return ({ from, to, kind }) => keys.has(`${from.id}\n${to.id}\n${kind}`) || keys.has(`${from.id}\n${to.id}\n`);
}

/** Which question is asked of a project. */
export interface Options {
  /** A root module's folder, the path of a plan or a DOT file, or `ALL_ROOTS`. By default, the first root. */
  readonly root?: string | undefined;
  /** By default, as the settings say, and else a first apply. */
  readonly scenario?: 'first-apply' | 'steady' | undefined;
  /** Addresses to replace. Any makes the scenario the steady state. */
  readonly replace?: readonly string[] | undefined;
  /** Root variables that get a new value, and resources that are updated in place. Any makes it the steady state too. */
  readonly change?: readonly string[] | undefined;
  /** For a plan with a cycle: the run of its way out to show in its place, from 0. */
  readonly run?: number | undefined;
  /** Told now and then how far long work has come. */
  readonly onProgress?: ((progress: string) => void | Promise<void>) | undefined;
  /** Set when all roots are reported together, so that each leaves out what only `ALL_ROOTS` should say. */
  readonly isOneOfAll?: boolean | undefined;
  /** What was printed for this root, where the caller has shared that out among the roots. */
  readonly printouts?: readonly KeptPrintout[] | undefined;
  /** Set where nobody is told when the data sources are read, which takes evaluating each of them. */
  readonly skipsReadTimes?: boolean | undefined;
  /** Edges to leave out as a what-if. */
  readonly cuts?: readonly Cut[] | undefined;
}

export const namesAddresses = ({ replace, change }: Options): boolean => !!replace?.length || !!change?.length;

export const isFirstApply = (options: Options): boolean => options.scenario !== 'steady' && !namesAddresses(options);
