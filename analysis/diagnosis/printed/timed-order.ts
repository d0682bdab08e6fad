import { distinct, type Edge } from '../../../parser/index.js';
import type { Analysis } from '../analysis.js';
import { printoutWith } from './shown.js';
import { timingIn } from './timeline.js';

/** What a log's times say of the order. */
export interface TimedOrder {
  /** Node ids, first to last. */
  readonly chain: readonly string[];
  readonly seconds: number;
  /** What an edge's entry added to the run. Undefined for one that lies between none of its steps. */
  readonly secondsOf: (edge: Edge) => number | undefined;
}

const keyOf = ({ from, to }: Edge): string => `${from.id}\n${to.id}`;

/** Undefined without a log of an apply of this source that ran to its end. A destroy's times are not those of creating. */
export function timedOrderOf(analysis: Analysis): TimedOrder | undefined {
  const run = printoutWith(analysis.printouts, 'run')?.run;
  if (!run || run.steps.some(({ outcome }) => outcome !== 'done')) return undefined;
  const { trace, longestChain, priced } = timingIn(analysis, run);
  const made = longestChain.steps.filter((i) => trace.steps[i]?.action !== 'delete');
  const chain = distinct(made.flatMap((i) => trace.nodes[i]?.id ?? []));
  if (!chain.length || longestChain.seconds < 1) return undefined;
  const prices = new Map(
    priced.flatMap(({ edges, seconds }) => edges.map((edge) => [keyOf(edge), Math.round(seconds)])),
  );
  return { chain, seconds: Math.round(longestChain.seconds), secondsOf: (edge) => prices.get(keyOf(edge)) };
}
