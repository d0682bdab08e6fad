// Which destroyed object a created one is likely to be.
import { groupBy } from '../../parser/index.js';
import { identityOf } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import type { Planned } from './changes.js';
import type { Fields } from './forms/index.js';
import type { Landed } from './landing.js';
import type { Instance, Step } from './model.js';
import { differencesIn } from './verdicts.js';

export interface Pair {
  readonly from: Landed;
  readonly to: Instance;
  /** Set where others fit as well, or the arguments differ. */
  readonly isGuess: boolean;
}

interface Candidate {
  readonly instance: Instance;
  readonly steps: readonly Step[];
  readonly fields: Fields;
}

/** The arguments, with only the name of each that `counts` leaves out. */
function printOf({ fields }: Candidate, counts: (readsObjects: boolean) => boolean): string {
  const set = [...fields].filter(
    ([, { shape }]) => shape.content.kind !== 'constant' || shape.content.constant.value !== null,
  );
  return set
    .map(([name, { shape }]) => `${name}=${counts(shape.readsObjects) ? shape.id : ''}`)
    .sort()
    .join();
}

const whole = (each: Candidate): string => printOf(each, () => true);
/** What reads another object differs while that is thought to be replaced. */
const plain = (each: Candidate): string => printOf(each, (readsObjects) => !readsObjects);
const keys = ({ steps }: Candidate): string =>
  steps.flatMap(({ key }) => (key === undefined ? [] : String(key))).join();
const name = ({ steps }: Candidate): string => steps.at(-1)?.name ?? '';
const block = ({ steps }: Candidate): string => pathOf(steps);
const around = ({ steps }: Candidate): string => identityOf(steps.slice(0, -1));

type Trait = (candidate: Candidate) => string;

/** What two must have in common, the best evidence first. Each pairs only those that no third is like. */
const SURE: readonly (readonly Trait[])[] = [
  [whole, name, keys],
  [whole, around, keys],
  [whole, block],
  [whole, keys],
  [whole],
  [plain, name, keys],
  [plain, around, keys],
  [plain, block],
  [plain, keys],
  [plain],
];

const GUESSED: readonly (readonly Trait[])[] = [[name, keys], [around, keys], [keys]];

/** Whether the object would stay, and is the same in name or in most of its arguments. */
function isAlike(old: Candidate, current: Candidate): boolean {
  const differences = differencesIn(current.instance, old.fields, current.fields);
  const own = differences.filter((each) => !each.current?.shape.isUnknown);
  if (own.some(({ effect, likeness }) => effect === 'replace' && likeness === 'differs')) return false;
  const changed = new Set(own.map(({ path }) => path[0]));
  return name(old) === name(current) || changed.size * 2 <= Math.max(old.fields.size, current.fields.size);
}

/** A hidden module is of the kind that its source says. */
function kindOf({ instance: { declaration }, fields }: Candidate): string {
  return declaration.kind === 'module' ? `module ${fields.get('source')?.shape.id ?? ''}` : declaration.type;
}

/** With `mayGuess`, also those for which the evidence is weak. */
export function pairsIn({ destroyed, created }: Planned, mayGuess: boolean): Pair[] {
  const candidate = (instance: Instance, steps: readonly Step[]): Candidate => ({
    instance,
    steps,
    fields: instance.module.side.outcomeOf(instance).fields(),
  });
  const olds = new Map(destroyed.map((landed) => [candidate(landed.old, landed.steps), landed]));
  const news = new Set(created.map((instance) => candidate(instance, instance.steps)));
  const pairs: Pair[] = [];

  const pairBy = (
    traits: readonly Trait[],
    isGuess: boolean,
    fits: (a: Candidate[], b: Candidate[]) => boolean,
  ): void => {
    const groupsOf = (all: Iterable<Candidate>): Map<string, Candidate[]> =>
      groupBy(all, (each) => [kindOf, ...traits].map((trait) => trait(each)).join('\n'));
    const others = groupsOf(news);
    for (const [key, group] of groupsOf(olds.keys())) {
      const twins = others.get(key) ?? [];
      if (!fits(group, twins)) continue;
      for (const [i, old] of group.entries()) {
        const [from, twin] = [olds.get(old), twins[i]];
        if (!from || !twin) continue;
        pairs.push({ from, to: twin.instance, isGuess });
        olds.delete(old);
        news.delete(twin);
      }
    }
  };
  const isOnly = (a: Candidate[], b: Candidate[]): boolean => a.length === 1 && b.length === 1;
  for (const traits of SURE) pairBy(traits, false, isOnly);
  if (!mayGuess) return pairs;
  // Instances of one block that nothing tells apart are paired in their order.
  pairBy([plain, block], true, () => true);
  pairBy([plain], true, (a, b) => a.length === b.length);
  for (const traits of GUESSED) pairBy(traits, true, (a, b) => isOnly(a, b) && !!a[0] && !!b[0] && isAlike(a[0], b[0]));
  return pairs;
}
