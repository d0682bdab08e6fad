// The fewest `moved` blocks that take each old object to its new address.
import { EVERY_INSTANCE, type Block, type Module, type MoveStep } from '../../parser/index.js';
import { identityOf, isListedAddress, isListedKey, printSteps } from './addresses.js';
import { pathOf } from '../cycles/index.js';
import { levelsOf } from './existence.js';
import { managedInstancesOf } from './instances.js';
import type { Relabelling } from './landing.js';
import type { Step } from './model.js';
import type { Pair } from './pairing.js';
import type { Sides } from './sides.js';

export interface Statement {
  /** The module to write it in, and the block there that it is about. */
  readonly module: Module;
  readonly near: Block;
  /** As they are written there. */
  readonly from: string;
  readonly to: string;
}

export const keyOfStatement = ({ module, from, to }: Statement): string => `${module.folder} ${from} ${to}`;

export interface StatedPair extends Pair {
  /** Undefined where the keys cannot be told. Pairs may share one. */
  readonly statement: Statement | undefined;
  readonly relabelling: Relabelling | undefined;
}

const prefixesOf = (steps: readonly Step[]): string[] => steps.map((_, i) => identityOf(steps.slice(0, i + 1)));

/** The two ends, cut down to the module calls where the whole of one call becomes the other. */
function endsOf(
  { from, to }: Pair,
  olds: ReadonlySet<string>,
  news: ReadonlySet<string>,
): [readonly Step[], readonly Step[]] {
  let ends: [readonly Step[], readonly Step[]] = [from.steps, to.steps];
  for (let cut = 1; cut < Math.min(from.steps.length, to.steps.length); cut++) {
    const [a, b] = [from.steps.slice(0, -cut), to.steps.slice(0, -cut)];
    if (identityOf(from.steps.slice(-cut)) !== identityOf(to.steps.slice(-cut))) break;
    if (!news.has(identityOf(a)) && !olds.has(identityOf(b))) ends = [a, b];
  }
  return ends;
}

function stated(pair: Pair, from: readonly Step[], to: readonly Step[], isWhole: boolean): StatedPair {
  const levels = levelsOf(pair.to);
  const bare = (steps: readonly Step[]): Step[] =>
    steps.map((step, i) => (isWhole && i === steps.length - 1 ? { ...step, key: undefined } : step));
  const [a, b] = [bare(from), bare(to)];
  let depth = 0;
  const isShared = (): boolean => identityOf(a.slice(depth, depth + 1)) === identityOf(b.slice(depth, depth + 1));
  while (depth < Math.min(a.length, b.length) - 1 && isShared() && !levels[depth + 1]?.module.scope.downloaded) depth++;
  // Other calls of the module may have other keys.
  const hasOwnKeys = [...a.slice(depth), ...b.slice(depth)].some(({ key }) => key !== undefined && key !== 0);
  if (hasOwnKeys && isListedAddress(a.slice(0, depth))) depth = 0;
  const near = levels[depth];
  const module = near?.module.scope.module;
  if (!module || !isListedAddress([...a.slice(depth), ...b.slice(depth)]))
    return { ...pair, statement: undefined, relabelling: undefined };
  const placed = (steps: readonly Step[]): MoveStep[] =>
    steps.map(({ name, key }, i) => ({
      name,
      key: !isListedKey(key) || (isWhole && i === steps.length - 1) ? EVERY_INSTANCE : key,
    }));
  return {
    ...pair,
    statement: {
      module,
      near: near.declaration.block,
      from: printSteps(a.slice(depth)),
      to: printSteps(b.slice(depth)),
    },
    relabelling: { from: placed(a), to: placed(b), depth, span: undefined },
  };
}

export function statementsFor({ state, current }: Sides, pairs: readonly Pair[]): StatedPair[] {
  const instances = managedInstancesOf(current);
  const olds = new Set(state.all.flatMap(({ steps }) => prefixesOf(steps)));
  const news = new Set(instances.flatMap(({ steps }) => prefixesOf(steps)));
  const ends = pairs.map((pair) => endsOf(pair, olds, news));
  const blockOf = (steps: readonly Step[]): string => `${identityOf(steps.slice(0, -1))} ${steps.at(-1)?.name ?? ''}`;

  // A block moves as a whole if it is gone, and all its instances keep their keys in one other block.
  const targets = new Map<string, string | undefined>();
  for (const [from, to] of ends) {
    const target = from.at(-1)?.key === to.at(-1)?.key ? blockOf(to) : undefined;
    targets.set(
      blockOf(from),
      targets.has(blockOf(from)) && targets.get(blockOf(from)) !== target ? undefined : target,
    );
  }
  const isGone = (steps: readonly Step[]): boolean => {
    const scope = current.configuration.scopes.get(pathOf(steps.slice(0, -1)));
    return !scope?.module?.declarations.has(steps.at(-1)?.name ?? '');
  };
  const movedCalls = new Map(
    ends.flatMap(([from, to], i) => (from === pairs[i]?.from.steps ? [] : [[identityOf(from), to] as const])),
  );

  return pairs.map((pair, i) => {
    const [from, to] = ends[i] ?? [pair.from.steps, pair.to.steps];
    // What is renamed inside a call that moves starts from the call's new address.
    const at = prefixesOf(from.slice(0, -1)).findIndex((prefix) => movedCalls.has(prefix));
    const call = movedCalls.get(identityOf(from.slice(0, at + 1)));
    const start = call ? [...call, ...from.slice(at + 1)] : from;
    return stated(pair, start, to, targets.get(blockOf(from)) !== undefined && isGone(start));
  });
}
