import type { Edge } from '../../parser/index.js';
import { innerEdges, smallCut, type Cycle, type Examined } from '../cycles/index.js';
import { dropDependsOn } from './drop-depends-on.js';
import type { TextEdit } from './editing/index.js';
import { hoistValue } from './hoist-value/index.js';
import { decisionFor } from './manual.js';
import { narrowDependsOn } from './narrow-depends-on.js';
import { narrowReference } from './narrow-reference.js';
import { propose, RISK, type FixKind, type Knot, type Migration, type Proposal, type Refactor } from './proposal.js';
import { readDirectly } from './read-directly/index.js';
import { splitBinding } from './split-binding/index.js';
import { splitRoot } from './split-root/index.js';
import { splitValue } from './split-value/index.js';
import { tryOut, type Trial } from './trial.js';
import { useSelf } from './use-self.js';

export interface Fix {
  /** Made from what the fix acts on, so that it is the same in every run. */
  readonly id: string;
  readonly kind: FixKind;
  readonly title: string;
  readonly summary: string;
  readonly costs: readonly string[];
  readonly migration: Migration | undefined;
  /** Whether the edited source is free of the fault. Undefined until it has been diagnosed. */
  readonly resolves: boolean | undefined;
  readonly edits: readonly TextEdit[];
  /** For `manual`: the edges whose removal would do. */
  readonly cut: readonly Edge[];
}

/** A hoist comes before `drop-depends-on`, which it may rule out. */
const REFACTORS: readonly Refactor[] = [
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

/** Each trial diagnoses the whole configuration again, so a big one gets fewer. */
const NODES_PER_REFACTOR = 20_000;
const MOST_TRIALS = 8;
const MOST_ATTEMPTS = 3000;
const MOST_FIXES = 6;

const fixId = (kind: FixKind, subject: string): string =>
  `${kind}:${subject.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/-$/, '')}`;

export function toFix(
  { kind, subject, title, summary, costs, migration }: Proposal,
  edits: readonly TextEdit[],
  resolves: boolean | undefined,
): Fix {
  return {
    id: fixId(kind, subject),
    kind,
    title,
    summary,
    costs,
    migration,
    resolves,
    edits,
    cut: [],
  };
}

export function manualFix(before: Examined | undefined, cycle: Cycle): Fix {
  const { edges, complete } = smallCut(cycle);
  const count = edges.length === 1 ? 'one dependency' : `${edges.length} dependencies`;
  const title = !edges.length
    ? 'What to do'
    : complete
      ? `Remove ${count} by hand`
      : `Remove ${count} by hand, then look again`;

  return {
    id: fixId('manual', cycle.members[0] ?? ''),
    kind: 'manual',
    title,
    summary: decisionFor(before?.configuration, cycle, edges),
    costs: [],
    migration: undefined,
    resolves: false,
    edits: [],
    cut: edges,
  };
}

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

/** The fixes for one cycle, best first: by whether they resolve it, then by risk, then by size. */
export function fixesFor(before: Examined, cycle: Cycle): Fix[] {
  if (!cycle.loop.length) return [manualFix(before, cycle)];
  const { configuration, run, cycles } = before;
  const edges = [...new Set([...cycle.loop, ...innerEdges(cycle.nodes)])];
  const knot: Knot = { configuration, run, cycle, edges, knotted: new Set(cycles.flatMap(({ nodes }) => [...nodes])) };
  const trialsEach = Math.max(
    1,
    Math.min(MOST_TRIALS, Math.floor(NODES_PER_REFACTOR / (configuration.graph.nodes.length + edges.length))),
  );
  const knotSize = new Set(edges.map(pairOf)).size;
  const found = new Map<string, { fix: Fix; risk: number; left: number; size: number }>();
  const freedByHoist = new Set<Edge>();

  for (const refactor of REFACTORS) {
    let [attempts, trials] = [0, 0];
    // A `depends_on` that a hoist takes off the loop is meant, and stays.
    for (const attempt of refactor(
      refactor === dropDependsOn ? { ...knot, edges: edges.filter((edge) => !freedByHoist.has(edge)) } : knot,
    )) {
      if (++attempts > MOST_ATTEMPTS || trials >= trialsEach) break;
      const proposal = propose(attempt);
      const trial = proposal && ++trials && tryOut(before, proposal);
      const left = trial ? leftOf(cycle, trial) : undefined;
      if (!proposal || !trial || !left || left.size >= knotSize) continue;
      // An order is not worth losing only to trim the edge of a knot.
      if (proposal.risk >= RISK.losesOrder && cycle.loop.every((edge) => left.has(pairOf(edge)))) continue;
      if (refactor === hoistValue) for (const edge of edges) if (!left.has(pairOf(edge))) freedByHoist.add(edge);
      const fix = toFix(trial.proposal, trial.edits, left.size === 0);
      const size = trial.edits.reduce((sum, { start, end, text }) => sum + end - start + text.length, 0);
      if (!found.has(fix.id)) found.set(fix.id, { fix, risk: trial.proposal.risk, left: left.size, size });
    }
  }
  const ranked = [...found.values()].sort(
    (a, b) => Number(a.left > 0) - Number(b.left > 0) || a.risk - b.risk || a.left - b.left || a.size - b.size,
  );
  // The best of each kind is kept before a second of any.
  const isFirstOfKind = ({ fix }: (typeof ranked)[number]): boolean =>
    ranked.find((other) => other.fix.kind === fix.kind)?.fix === fix;
  const kept = new Set(
    [...ranked.filter(isFirstOfKind), ...ranked].filter((each, i, all) => all.indexOf(each) === i).slice(0, MOST_FIXES),
  );
  const fixes = ranked.filter((each) => kept.has(each)).map(({ fix }) => fix);
  return fixes[0]?.resolves ? fixes : [...fixes, manualFix(before, cycle)];
}
