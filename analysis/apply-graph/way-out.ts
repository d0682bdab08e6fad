import { distinct, knotsOfSeveral } from '../../parser/index.js';
import { buildApplyGraph, type ApplyGraph } from './build-apply-graph.js';
import type { Action } from './build.js';
import { gravestFirst, harmsOf, weightOf, type Harm } from './harm.js';
import { hidesFlags } from './hidden-flags.js';
import { withMovesFirst } from './moves-first.js';
import { withRecurring } from './recurring.js';
import { remainderOf } from './remainder.js';
import { isConfigured, mayBeNamed, type ApplyRun } from './run.js';
import { buildLastRun, buildStage, type StageChoice } from './stages.js';
import type { TrialOrder } from './steps/between-providers.js';

/** The search stops once the graphs that it has built hold this many vertices and edges. */
const SEARCH_BUDGET = 3_000_000;
const MOST_STAGES = 12;
const MOST_CANDIDATES = 40;

export interface WayOut {
  /** The graph of each run, none with a cycle. Undefined when no way was found. */
  readonly runs: readonly ApplyGraph[] | undefined;
  /** Those of all runs, the gravest first. */
  readonly harms: readonly Harm[];
  /** The runs hold only if no removed object had a flag that the plan hides. */
  readonly assumesNoFlags: boolean;
  readonly isOverBudget: boolean;
  /** No search was made. */
  readonly isBeyondSimulation?: boolean;
}

type Runs = Pick<WayOut, 'runs' | 'harms'>;

/** The actions that are on a cycle, by cycle. */
type Knots = readonly (readonly Action[])[];

/** What is left to do. */
interface Position {
  readonly rest: ApplyRun;
  /** The run that would do all of that, with its cycles and its harms. */
  readonly last: ApplyGraph | undefined;
  readonly knots: Knots;
  readonly lastHarms: readonly Harm[];
}

interface Attempt extends Position {
  readonly whole: ApplyRun;
  readonly choice: StageChoice;
  readonly stage: ApplyGraph;
  readonly harms: readonly Harm[];
}

interface Search {
  readonly positionAt: (rest: ApplyRun) => Position;
  readonly attempt: (whole: ApplyRun, choice: StageChoice) => Attempt | undefined;
  readonly spent: () => number;
}

/** Orders the attempts at one cycle, the lowest first. `left` is the number of its actions that stay on a cycle. */
type Strategy = (left: number, harm: number, knotSize: number) => readonly number[];

const FEWEST_RUNS: Strategy = (left, harm) => [left, harm];
const LEAST_HARM: Strategy = (left, harm, knotSize) => [Number(left >= knotSize), harm, left];

function isLower(a: readonly number[], b: readonly number[]): boolean {
  const differences = a.map((part, i) => part - (b[i] ?? 0));
  return (differences.find(Boolean) ?? 0) < 0;
}

function knotsIn({ graph, actions }: ApplyGraph): Knots {
  return knotsOfSeveral(graph).map((component) => component.flatMap(({ id }) => actions.get(id) ?? []));
}

/** Removed and flagged objects come first: applying one takes its old dependencies out of the state. */
function candidatesFor(knot: readonly Action[], whole: ApplyRun): StageChoice[] {
  const rank = ({ instance, isCreateFirst }: Action): number =>
    Number(isConfigured(instance)) * 2 - Number(isCreateFirst);
  const ranked = knot.filter(({ instance }) => mayBeNamed(instance)).toSorted((a, b) => rank(a) - rank(b));
  const resources = distinct(ranked.map(({ instance }) => instance.resource)).slice(0, MOST_CANDIDATES);
  const removed = ranked
    .filter(({ instance }) => !isConfigured(instance) && !instance.deposed)
    .map(({ instance }) => instance.address);
  const lists = [...resources.map((resource) => [resource]), ...(removed.length ? [removed] : [])];
  return (whole.isDestroy ? [true] : [false, true]).flatMap((isDestroy) =>
    lists.map((targets) => ({ targets, isDestroy })),
  );
}

function createSearch(): Search {
  let work = 0;
  const build = (run: ApplyRun, trialOrder?: TrialOrder): ApplyGraph => {
    const built = buildApplyGraph(run, trialOrder);
    work += run.wiring.graph.nodes.length + built.graph.nodes.length + built.graph.edges.length;
    return built;
  };
  /** The cycles that any order of Terraform's random choices may give. */
  const worstKnots = (built: ApplyGraph): Knots => {
    const knots = knotsIn(built);
    return knots.length || !built.mayVary ? knots : knotsIn(build(built.run, 'backwards'));
  };
  const positionAt: Search['positionAt'] = (rest) => {
    const last = buildLastRun(build, rest);
    return { rest, last, knots: last ? worstKnots(last) : [], lastHarms: last ? harmsOf(rest, last) : [] };
  };
  const attempt: Search['attempt'] = (whole, choice) => {
    const stage = buildStage(build, whole, choice);
    if (!stage?.actions.size || worstKnots(stage).length) return undefined;
    return { whole, choice, stage, harms: harmsOf(whole, stage), ...positionAt(remainderOf(whole, stage)) };
  };
  return { positionAt, attempt, spent: () => work / SEARCH_BUDGET };
}

const sizeOf = (knots: Knots): number => knots.reduce((sum, { length }) => sum + length, 0);

/** Of some stages and the run that ends them. */
function harmsAlong(stages: readonly Attempt[]): Harm[] {
  return [...stages.flatMap(({ harms }) => harms), ...(stages.at(-1)?.lastHarms ?? [])];
}

const totalHarm = (stages: readonly Attempt[]): number => weightOf(harmsAlong(stages));

/** The best next stage for the first cycle. */
function* bestAttempt(search: Search, from: Position, strategy: Strategy): Generator<number, Attempt | undefined> {
  const [knot = [], ...others] = from.knots;
  let best: { readonly attempt: Attempt; readonly score: readonly number[] } | undefined;
  for (const choice of candidatesFor(knot, from.rest)) {
    if (search.spent() > 1) break;
    const attempt = search.attempt(from.rest, choice);
    yield search.spent();
    if (!attempt) continue;
    const left = Math.max(0, sizeOf(attempt.knots) - sizeOf(others));
    const score = strategy(left, totalHarm([attempt]), knot.length);
    if (!best || isLower(score, best.score)) best = { attempt, score };
    if (!score.some(Boolean)) break;
  }
  return best?.attempt;
}

/** Two stages as one run, where that gets as far and does no more harm. */
function joined(search: Search, first: Attempt, second: Attempt): Attempt | undefined {
  const { targets, isDestroy } = second.choice;
  if (first.choice.isDestroy !== isDestroy) return undefined;
  const both = search.attempt(first.whole, { targets: [...first.choice.targets, ...targets], isDestroy });
  if (!both || totalHarm([both]) > totalHarm([first, second])) return undefined;
  const left = sizeOf(both.knots);
  return left <= sizeOf(second.knots) && left < sizeOf(first.knots) ? both : undefined;
}

/** The stages after which no cycle is left. */
function* findStages(search: Search, start: Position, strategy: Strategy): Generator<number, Attempt[] | undefined> {
  const stages: Attempt[] = [];
  for (let position = start; position.knots.length; position = stages.at(-1) ?? start) {
    const best = yield* bestAttempt(search, position, strategy);
    if (!best || stages.length >= MOST_STAGES) return undefined;
    const last = stages.at(-1);
    const both = last && joined(search, last, best);
    if (both) stages.pop();
    stages.push(both ?? best);
  }
  return stages;
}

/** The runs with the least harm that either strategy finds. */
function* findTargetedRuns(search: Search, whole: ApplyRun): Generator<number, Runs> {
  const start = search.positionAt(whole);
  let stages = yield* findStages(search, start, FEWEST_RUNS);
  if (!stages || totalHarm(stages)) {
    const gentler = yield* findStages(search, start, LEAST_HARM);
    if (gentler && (!stages || totalHarm(gentler) < totalHarm(stages))) stages = gentler;
  }
  if (!stages) return { runs: undefined, harms: [] };

  const { last } = stages.at(-1) ?? start;
  const runs = [...stages.map(({ stage }) => stage), ...(last ? [last] : [])];
  return { runs, harms: gravestFirst(stages.length ? harmsAlong(stages) : start.lastHarms) };
}

/** The moves get a run of their own where that finds a way, or a gentler one. */
function* findRuns(search: Search, whole: ApplyRun): Generator<number, Runs> {
  const direct = yield* findTargetedRuns(search, whole);
  const directHarm = direct.runs ? weightOf(direct.harms) : Infinity;
  const split = withMovesFirst(whole);
  if (!split || !directHarm) return direct;
  const { runs, harms } = yield* findTargetedRuns(search, split.rest);
  return runs && weightOf(harms) < directHarm ? { runs: [buildApplyGraph(split.moves), ...runs], harms } : direct;
}

/** Yields the share of its budget that it has spent, after each trial. */
export function* searchWayOut(whole: ApplyGraph): Generator<number, WayOut> {
  if (whole.run.instances.some(({ action }) => action === 'unknown'))
    return { runs: undefined, harms: [], assumesNoFlags: false, isOverBudget: false, isBeyondSimulation: true };
  const search = createSearch();
  const run = withRecurring(whole.run);
  if (hidesFlags(run)) {
    const { runs, harms } = yield* findRuns(search, { ...run, triesHiddenFlags: true });
    const shown = runs?.map((stage) => buildApplyGraph({ ...stage.run, triesHiddenFlags: false }));
    if (shown) return { runs: shown, harms, assumesNoFlags: false, isOverBudget: false };
  }
  const { runs, harms } = yield* findRuns(search, run);
  return { runs, harms, assumesNoFlags: hidesFlags(run), isOverBudget: !runs && search.spent() > 1 };
}
