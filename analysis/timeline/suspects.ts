// Ranks what was not done when a failed step began.
import {
  addToGroup,
  groupBy,
  remembered,
  withoutInstanceKeys,
  type Configuration,
  type PrintedRun,
  type PrintedStep,
} from '../../parser/index.js';
import { nodeOfInstance } from './nodes.js';
import { traitsOf, type Trait, type TraitKind, type Traits } from './traits.js';
import { moduleInstanceOf, notDoneAt, type PlacedStep } from './unordered.js';

const WEIGHTS: Readonly<Record<TraitKind, number>> = {
  object: 10,
  value: 7,
  text: 6,
  name: 4,
  module: 3,
  service: 2,
  provider: 1,
};

/** The instances of one block. */
export interface Suspect {
  /** The likeliest comes first. */
  readonly instances: readonly [PlacedStep, ...PlacedStep[]];
  readonly isMentioned: boolean;
  /** The weightiest of each kind, in that order, as the failed block has them. */
  readonly shared: readonly Trait[];
}

export interface Suspects {
  readonly failed: PlacedStep;
  /** The likeliest comes first. */
  readonly suspects: readonly Suspect[];
  readonly nowOrdered: readonly PlacedStep[];
}

/** `mentions` are the addresses of the objects that the error names. */
export type SuspectFinder = (failed: PrintedStep, mentions: readonly string[]) => Suspects;

interface Likeness {
  readonly score: number;
  readonly shared: readonly Trait[];
}

/** A trait counts for less the more blocks have it. */
function likenessesTo(own: Traits, holders: ReadonlyMap<string, readonly string[]>): Map<string, Likeness> {
  const weighed = [...own].map(([key, trait]) => {
    const blocks = holders.get(key) ?? [];
    return { trait, blocks, weight: WEIGHTS[trait.kind] / Math.max(1, blocks.length - 1) };
  });
  const likenesses = new Map<string, { score: number; shared: Trait[] }>();
  for (const { trait, blocks, weight } of weighed.sort((a, b) => b.weight - a.weight)) {
    for (const block of blocks) {
      const likeness = remembered(likenesses, block, () => ({ score: 0, shared: [] }));
      if (likeness.shared.some(({ kind }) => kind === trait.kind)) continue;
      likeness.shared.push(trait);
      likeness.score += weight;
    }
  }
  return likenesses;
}

/** The one that the error names, or else the one in the failed step's own instance of a module, or with its key. */
function likeliestOf(
  instances: readonly PlacedStep[],
  failed: string,
  mentions: ReadonlySet<string>,
): PlacedStep | undefined {
  const module = `${moduleInstanceOf(failed)}.`;
  const key = failed.endsWith(']') ? failed.slice(failed.lastIndexOf('[')) : undefined;
  const near = instances.filter(({ step }) => step.address.startsWith(module));
  const candidates = near.length ? near : instances;
  return (
    instances.find(({ step }) => mentions.has(step.address)) ??
    candidates.find(({ step }) => key && step.address.endsWith(key)) ??
    candidates.find(({ step }) => step.outcome !== 'failed') ??
    candidates[0]
  );
}

/** Without a configuration, the log alone shows that a step did not wait for what was not done. */
export function suspectFinderOf(run: PrintedRun, configuration: Configuration | undefined): SuspectFinder {
  const place = (step: PrintedStep): PlacedStep => ({
    step,
    block: withoutInstanceKeys(step.address),
    node: configuration && nodeOfInstance(configuration.graph, step.address),
  });
  const all = run.steps.map(place);
  const traits = new Map<string, Traits>();
  for (const { block, node } of all) remembered(traits, block, () => traitsOf(block, node, configuration));
  const holders = new Map<string, string[]>();
  for (const [block, own] of traits) for (const key of own.keys()) addToGroup(holders, key, block);

  return (step, mentions) => {
    const failed = place(step);
    const mentioned = new Set(mentions);
    const { unordered, nowOrdered } = notDoneAt(failed, all);
    const likenesses = likenessesTo(traits.get(failed.block) ?? new Map(), holders);
    const byBlock = groupBy(unordered, ({ block }) => block);
    const scored = [...byBlock].flatMap(([block, instances]) => {
      const first = instances.length > 1 ? likeliestOf(instances, step.address, mentioned) : instances[0];
      if (!first) return [];
      const { score = 0, shared = [] } = likenesses.get(block) ?? {};
      const isMentioned = mentioned.has(first.step.address);
      const suspect: Suspect = {
        instances: [first, ...instances.filter((each) => each !== first)],
        isMentioned,
        shared,
      };
      const rank = isMentioned ? 0 : first.step.outcome === 'failed' ? 2 : 1;
      return { suspect, rank, score };
    });
    scored.sort((a, b) => a.rank - b.rank || b.score - a.score);
    return { failed, suspects: scored.map(({ suspect }) => suspect), nowOrdered };
  };
}
