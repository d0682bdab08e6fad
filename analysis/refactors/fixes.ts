import { distinct, type Edge } from '../../parser/index.js';
import { innerEdges, isAmongMoves, isThroughChecks, type Cycle, type Examined } from '../cycles/index.js';
import type { TextEdit } from '../editing/index.js';
import { dropDependsOn } from './drop-depends-on.js';
import { extractModule } from './extract-module.js';
import { toFix, type Fix } from './fix.js';
import { hoistValue } from './hoist-value/index.js';
import { manualFix } from './manual.js';
import { mendMoves } from './mend-moves.js';
import { adviceOnOutput, mendOutput, missingOutputsOn } from './missing-output.js';
import { narrowDependsOn, narrowToPart } from './narrow-depends-on/index.js';
import { narrowReference } from './narrow-reference/index.js';
import type { Original } from './other-roots.js';
import { assuming, RISK, type FixKind, type Knot, type Proposal, type Refactor } from './proposal.js';
import { inapplicable, outcomeOf, Unfit } from './unfit.js';
import { readDirectly } from './read-directly/index.js';
import { splitBinding } from './split-binding/index.js';
import { splitRoot } from './split-root/index.js';
import { splitValue } from './split-value/index.js';
import { tryOut, type Trial } from './trial.js';
import { useSelf } from './use-self.js';

/** A hoist comes before `drop-depends-on`, which it may rule out. */
const REFACTORS: readonly Refactor[] = [
  mendOutput,
  useSelf,
  splitValue,
  narrowReference,
  readDirectly,
  hoistValue,
  splitBinding,
  narrowDependsOn,
  dropDependsOn,
  splitRoot,
];

export function refactorsFor(knot: Knot): readonly Refactor[] {
  // Until a missing output is there, the knot is not the one that was meant, and any other edit would be beside the point.
  if (missingOutputsOn(knot).length) return [mendOutput];
  if (isAmongMoves(knot.cycle)) return [mendMoves];
  // Only the wait for the whole module is at fault here. Every other order on the loop is meant.
  if (isThroughChecks(knot.cycle)) return [narrowReference, narrowToPart, dropDependsOn];
  return REFACTORS;
}

/** Each trial diagnoses the whole configuration again, so a big one gets fewer. */
const NODES_PER_REFACTOR = 20_000;
export const MOST_TRIALS = 8;
const MOST_ATTEMPTS = 3000;
const MOST_FIXES = 6;
const MOST_OBSTACLES = 3;

const LOOP_IS_REAL = 'It assumes that the loop is real, which only the missing source can show.';

const pairOf = ({ from, to }: Edge): string => `${from.id}\n${to.id}`;

/** The edges that are still on a loop where the cycle was. */
function leftOf(cycle: Cycle, { after }: Trial): Set<string> {
  const members = new Set(cycle.members);
  return new Set(
    after.cycles
      .filter((other) => other.members.some((id) => members.has(id)))
      .flatMap(({ nodes }) => innerEdges(nodes).map(pairOf)),
  );
}

export const sizeOf = (edits: readonly TextEdit[]): number =>
  edits.reduce((sum, { start, end, text }) => sum + end - start + text.length, 0);

interface Ranked {
  readonly fix: Fix;
  readonly risk: number;
  /** The edges that it leaves on a loop. */
  readonly left: ReadonlySet<string>;
  readonly size: number;
}

function rank(before: Original, { cycle, edges }: Knot, proposal: Proposal): Ranked {
  const trial = tryOut(before, cycle.certain ? proposal : assuming(proposal, [LOOP_IS_REAL]));
  const left = leftOf(cycle, trial);
  if (left.size >= new Set(edges.map(pairOf)).size) inapplicable();
  // An order is not worth losing only to trim the edge of a knot.
  if (proposal.risk >= RISK.losesOrder && cycle.loop.every((edge) => left.has(pairOf(edge)))) inapplicable();
  const size = sizeOf(trial.edits);
  return { fix: toFix(trial.proposal, trial.edits, left.size === 0), risk: trial.proposal.risk, left, size };
}

const bestFirst = (a: Ranked, b: Ranked): number =>
  Number(a.left.size > 0) - Number(b.left.size > 0) || a.risk - b.risk || a.left.size - b.left.size || a.size - b.size;

/** The best of each kind is kept before a second of any. Two calls of one module give the same edits, and one fix. */
function shortlist(found: readonly Ranked[]): Fix[] {
  const isSame = (a: Fix, b: Fix): boolean => a.id === b.id || JSON.stringify(a.edits) === JSON.stringify(b.edits);
  const ranked = found.toSorted(bestFirst).map(({ fix }) => fix);
  const fixes = ranked.filter((fix) => ranked.find((other) => isSame(fix, other)) === fix);
  const firstOfKind = fixes.filter((fix) => fixes.find(({ kind }) => kind === fix.kind) === fix);
  const kept = distinct([...firstOfKind, ...fixes]).slice(0, MOST_FIXES);
  return fixes.filter((fix) => kept.includes(fix));
}

export function knotOf({ configuration, run, knotted }: Examined, cycle: Cycle): Knot {
  // A loop that an error has narrowed holds copies of the graph's edges.
  const loop = cycle.loop.flatMap(({ from, to, kind }) =>
    from.needs.filter((edge) => edge.to === to && edge.kind === kind),
  );
  return { configuration, run, cycle, edges: distinct([...loop, ...innerEdges(cycle.nodes)]), knotted };
}

/** The fixes for one cycle, best first: by whether they resolve it, then by risk, then by size. */
export function fixesFor(before: Original, cycle: Cycle): Fix[] {
  if (!cycle.loop.length) return [manualFix(before.configuration, cycle)];
  const knot = knotOf(before, cycle);
  const affordable = Math.floor(NODES_PER_REFACTOR / (before.configuration.graph.nodes.length + knot.edges.length));
  const trialsEach = Math.max(1, Math.min(MOST_TRIALS, affordable));
  const found: Ranked[] = [];
  const obstacles = new Set<string>();
  const freeing = (edge: Edge, kind: FixKind): Fix[] =>
    found.flatMap(({ fix, left }) => (fix.kind === kind && !left.has(pairOf(edge)) ? fix : []));
  // A `depends_on` that a sound hoist takes off the loop is meant, and stays.
  const survivesHoists = (edge: Edge): boolean =>
    freeing(edge, 'hoist-value').every(({ safety }) => safety === 'unverified');
  const mayBeMeant = (edge: Edge): boolean =>
    freeing(edge, 'hoist-value').length > 0 || freeing(edge, 'narrow-depends-on').length > 0;
  const usual = refactorsFor(knot);
  for (const refactor of usual === REFACTORS ? [...usual, extractModule(before)] : usual) {
    const edges = refactor === dropDependsOn ? knot.edges.filter(survivesHoists) : knot.edges;
    let [attempts, trials] = [0, 0];
    for (const { goal, attempt } of refactor({ ...knot, edges, mayBeMeant })) {
      if (++attempts > MOST_ATTEMPTS || trials >= trialsEach) break;
      const proposal = outcomeOf(attempt);
      if (!(proposal instanceof Unfit)) trials++;
      const outcome = proposal instanceof Unfit ? proposal : outcomeOf(() => rank(before, knot, proposal));
      if (!(outcome instanceof Unfit)) found.push(outcome);
      else if (outcome.message) obstacles.add(`Cannot ${goal}, because ${outcome.message}.`);
    }
  }
  const fixes = shortlist(found);
  const [missing] = missingOutputsOn(knot);
  if (fixes[0]?.resolves || (missing && fixes.length)) return fixes;
  if (!cycle.certain) obstacles.clear();
  const advice = missing ? adviceOnOutput(missing) : manualFix(before.configuration, cycle);
  return [...fixes, { ...advice, obstacles: [...obstacles].slice(0, MOST_OBSTACLES) }];
}
