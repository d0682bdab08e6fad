import { innerEdges, type Cycle } from '../cycles/index.js';
import { bulkFixes, fixesOfCycle, type Analysis } from '../diagnosis/index.js';
import type { TextEdit } from '../editing/index.js';
import { appliesUnasked, type Fix } from '../refactors/index.js';
import { analyseEdited } from './edited.js';
import { checkFixable } from './fix-one.js';

const MOST_STEPS = 500;
/** A step costs in proportion to its knot's edges. Past this many in all, the rest is left to another run. */
const EDGE_BUDGET = 1_000_000;
const STEPS_AFTER_FAILED_BULK = 8;
const MOST_CYCLES_NAMED = 20;

export interface Fixing {
  /** Each step's edits build on the step before. */
  readonly steps: readonly Fix[];
  readonly result: Analysis;
}

export interface FixControls {
  /** Also takes the fixes that are `unverified` or `moves-state`. */
  readonly unsafe?: boolean | undefined;
  readonly isAllowed?: (fix: Fix) => boolean;
  /** Asked after each round. */
  readonly shouldGoOn?: (soFar: Fixing) => Promise<boolean>;
}

/** Fixes in sequence, and the edits that make them all at once. */
interface Round {
  readonly fixes: readonly Fix[];
  readonly edits: readonly TextEdit[];
}

interface Search {
  readonly takes: (fix: Fix) => boolean;
  readonly shouldGoOn: FixControls['shouldGoOn'];
  /** The cycles that no allowed fix breaks, by their members. */
  readonly hopeless: Set<string>;
  edgesSpent: number;
  nextBulkAt: number;
  isStopped: boolean;
}

const overlaps = (a: Cycle, b: Cycle): boolean => a.members.some((id) => b.members.includes(id));

function openCycles({ hopeless }: Search, { cycles }: Analysis): Cycle[] {
  return cycles.filter(({ certain, members }) => certain && !hopeless.has(members.join()));
}

function mayGoOn({ isStopped, edgesSpent }: Search, { steps }: Fixing): boolean {
  return !isStopped && steps.length < MOST_STEPS && edgesSpent < EDGE_BUDGET;
}

function bulkRound(search: Search, { steps, result }: Fixing, first: Cycle): Round | undefined {
  if (steps.length < search.nextBulkAt) return undefined;
  const cycles = [first, ...openCycles(search, result).filter((cycle) => cycle !== first)];
  const bulk = bulkFixes(result, cycles.slice(0, MOST_STEPS - steps.length));
  if (!bulk || (bulk.fixes.length && bulk.fixes.every(search.takes))) return bulk;
  search.nextBulkAt = steps.length + STEPS_AFTER_FAILED_BULK;
  return undefined;
}

function singleRound({ takes }: Search, { result }: Fixing, cycle: Cycle): Round | undefined {
  const fix = fixesOfCycle(result, cycle).find((each) => each.edits.length && takes(each));
  return fix && { fixes: [fix], edits: fix.edits };
}

/** Applies fixes until one resolves something. Undefined when they lead nowhere, so that none of them counts. */
async function breakCycle(search: Search, start: Fixing, first: Cycle): Promise<Fixing | undefined> {
  let soFar = start;
  let cycle: Cycle | undefined = first;
  while (cycle && mayGoOn(search, soFar)) {
    const round = bulkRound(search, soFar, cycle) ?? singleRound(search, soFar, cycle);
    if (!round) return undefined;
    search.edgesSpent += innerEdges(cycle.nodes).length;
    soFar = { steps: [...soFar.steps, ...round.fixes], result: await analyseEdited(soFar.result, round.edits) };
    search.isStopped = (await search.shouldGoOn?.(soFar)) === false;
    const remains = soFar.result.cycles.filter((other) => overlaps(other, first));
    if (!remains.length || round.fixes.every(({ resolves }) => resolves)) return soFar;
    cycle = remains.find(({ certain }) => certain);
  }
  return undefined;
}

/** Applies the best allowed fix again and again, until no cycle has one. Throws an `InputError` beside an error. */
export async function fixAll(start: Analysis, { unsafe, isAllowed, shouldGoOn }: FixControls = {}): Promise<Fixing> {
  checkFixable(start);
  const takes = (fix: Fix): boolean => (unsafe === true || appliesUnasked(fix.safety)) && (isAllowed?.(fix) ?? true);
  const search: Search = { takes, shouldGoOn, hopeless: new Set(), edgesSpent: 0, nextBulkAt: 0, isStopped: false };
  let fixing: Fixing = { steps: [], result: start };
  while (mayGoOn(search, fixing)) {
    const [cycle] = openCycles(search, fixing.result);
    if (!cycle) break;
    const further = await breakCycle(search, fixing, cycle);
    if (further) fixing = further;
    else search.hopeless.add(cycle.members.join());
  }
  return fixing;
}

/** The edit that a cycle has and that must be asked for, unless a safe one resolves it. */
export function unsafeFixOf(analysis: Analysis, cycle: Cycle): Fix | undefined {
  const edits = fixesOfCycle(analysis, cycle).filter((fix) => fix.edits.length);
  if (!cycle.certain || edits.some(({ safety, resolves }) => resolves && appliesUnasked(safety))) return undefined;
  return edits.find(({ safety }) => !appliesUnasked(safety));
}

/** What a run without `unsafe` has left, for the first cycles that remain. */
export function fixesLeft({ result }: Fixing): Fix[] {
  return result.cycles.slice(0, MOST_CYCLES_NAMED).flatMap((cycle) => unsafeFixOf(result, cycle) ?? []);
}
