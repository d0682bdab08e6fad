import { strongComponents } from '../../parser/index.js';
import { buildApplyGraph, type ApplyGraph } from './build-apply-graph.js';
import type { Action } from './build.js';
import { isConfigured, type ApplyRun } from './run.js';
import { remainderOf, stageRun, type StageChoice } from './stages.js';
import type { TrialOrder } from './steps/between-providers.js';

/** The search stops once the graphs that it has built hold this many vertices and edges. */
const SEARCH_BUDGET = 3_000_000;
const MOST_STAGES = 12;
const MOST_CANDIDATES = 40;

export interface WayOut {
  /** The graph of each run, none with a cycle. Undefined when no way was found. */
  readonly runs: readonly ApplyGraph[] | undefined;
  readonly isOverBudget: boolean;
}

interface Attempt {
  readonly choice: StageChoice;
  readonly stage: ApplyGraph;
  readonly rest: ApplyGraph;
  /** The actions that are still on a cycle afterwards, by cycle. */
  readonly knots: readonly (readonly Action[])[];
}

function knotsIn({ graph, actions }: ApplyGraph): Action[][] {
  return strongComponents(graph.nodes)
    .filter(({ length }) => length > 1)
    .map((component) => component.flatMap(({ id }) => actions.get(id) ?? []));
}

/** Removed and flagged objects come first: applying one takes its old dependencies out of the state. */
function candidatesFor(knot: readonly Action[], whole: ApplyRun): StageChoice[] {
  const rank = ({ instance, isCreateFirst }: Action): number =>
    Number(isConfigured(instance)) * 2 - Number(isCreateFirst);
  const ranked = knot.toSorted((a, b) => rank(a) - rank(b));
  const resources = [...new Set(ranked.map(({ instance }) => instance.resource))].slice(0, MOST_CANDIDATES);
  const removed = ranked
    .filter(({ instance }) => !isConfigured(instance) && !instance.deposed)
    .map(({ instance }) => instance.address);
  const lists = [...resources.map((resource) => [resource]), ...(removed.length ? [removed] : [])];
  return (whole.isDestroy ? [true] : [false, true]).flatMap((isDestroy) =>
    lists.map((targets) => ({ targets, isDestroy })),
  );
}

function createSearch(): {
  readonly attempt: (whole: ApplyRun, choice: StageChoice) => Attempt | undefined;
  readonly spent: () => number;
} {
  let work = 0;
  const build = (run: ApplyRun, trialOrder?: TrialOrder): ApplyGraph => {
    const built = buildApplyGraph(run, trialOrder);
    work += run.wiring.graph.nodes.length + built.graph.nodes.length + built.graph.edges.length;
    return built;
  };
  /** The cycles that any order of Terraform's random choices may give. */
  const worstKnots = (built: ApplyGraph): Action[][] => {
    const knots = knotsIn(built);
    return knots.length || !built.mayVary ? knots : knotsIn(build(built.run, 'backwards'));
  };
  const attempt = (whole: ApplyRun, choice: StageChoice): Attempt | undefined => {
    const run = stageRun(whole, choice);
    const stage = run && build(run);
    if (!stage?.actions.size || worstKnots(stage).length) return undefined;
    const rest = build(remainderOf(whole, stage));
    return { choice, stage, rest, knots: worstKnots(rest) };
  };
  return { attempt, spent: () => work / SEARCH_BUDGET };
}

const sizeOf = (knots: Attempt['knots']): number => knots.reduce((sum, { length }) => sum + length, 0);

/** Destroy-first replacements that the plan meant to create first cost downtime, as does a destroy. */
function harmOf({ stage }: Attempt, whole: ApplyRun): number {
  const createFirst = new Set(
    whole.instances.filter(({ action }) => action === 'create-delete').map(({ address }) => address),
  );
  const interrupted = [...stage.actions.values()].filter(
    ({ does, instance }) => does === 'destroy' && createFirst.has(instance.address),
  );
  return interrupted.length + Number(stage.run.isDestroy);
}

/** Yields the share of its budget that it has spent, after each trial. */
export function* searchWayOut(start: ApplyGraph): Generator<number, WayOut> {
  const { attempt, spent } = createSearch();
  const stages: { readonly whole: ApplyRun; readonly attempt: Attempt }[] = [];
  let rest = start;
  let knots: Attempt['knots'] = knotsIn(start);
  if (!knots.length) knots = knotsIn(buildApplyGraph(start.run, 'backwards'));

  for (let [knot] = knots; knot; [knot] = knots) {
    const whole = rest.run;
    let best: { readonly attempt: Attempt; readonly score: number } | undefined;
    for (const choice of candidatesFor(knot, whole)) {
      if (spent() > 1) return { runs: undefined, isOverBudget: true };
      const tried = attempt(whole, choice);
      yield spent();
      if (!tried) continue;
      const left = sizeOf(tried.knots) - (sizeOf(knots) - knot.length);
      const harm = harmOf(tried, whole);
      const score = Math.max(0, left) * 1000 + harm;
      if (score < (best?.score ?? Infinity)) best = { attempt: tried, score };
      if (!score) break;
    }
    if (!best || stages.length >= MOST_STAGES) return { runs: undefined, isOverBudget: false };

    // Stages for cycles that have nothing to do with each other can be one run.
    const last = stages.at(-1);
    const { targets, isDestroy } = best.attempt.choice;
    const isAlike = last?.attempt.choice.isDestroy === isDestroy;
    const joined = isAlike
      ? attempt(last.whole, { targets: [...last.attempt.choice.targets, ...targets], isDestroy })
      : undefined;
    const isJoined =
      last && joined && sizeOf(joined.knots) <= sizeOf(best.attempt.knots) && sizeOf(joined.knots) < sizeOf(knots);
    if (isJoined) stages[stages.length - 1] = { whole: last.whole, attempt: joined };
    else stages.push({ whole, attempt: best.attempt });
    ({ rest, knots } = isJoined ? joined : best.attempt);
  }
  return { runs: [...stages.map((each) => each.attempt.stage), rest], isOverBudget: false };
}
