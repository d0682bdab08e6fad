// What the plan of a root does, if an earlier revision of it was applied.
import { buildConfiguration, distinct, type Configuration, type Span } from '../../../parser/index.js';
import { missingMoved, movedBlock, preventDestroy, type Finding } from '../../findings/index.js';
import { createRun } from '../../predict/index.js';
import { foretell, type Revision } from '../../review/index.js';
import type { Analysis, Evaluated } from '../analysis.js';
import { locateSpan } from '../places.js';
import { describeChange } from './describe.js';
import { isAsBefore, obstacleIn } from './obstacles.js';
import { proveMoves } from './proof.js';
import type { ReviewReport } from '../since-report.js';
import { revisionOf } from './revisions.js';
import { stateCaveats } from './states.js';

export { sharedStateCaveats } from './states.js';
export { handoversOf, type Handovers } from './revisions.js';

export interface Review {
  readonly report: ReviewReport;
  /** What only the comparison shows. */
  readonly findings: readonly Finding[];
  /** Whether a finding of the new revision alone turns out to be no fault. */
  readonly excuses: (finding: Finding) => boolean;
}

export function unreviewed(unforetold?: string): Review {
  return {
    report: { changes: [], changedOutputs: [], changedInputsFrom: [], caveats: [], unforetold },
    findings: [],
    excuses: () => false,
  };
}

function oldRevisionOf(then: Analysis | undefined, { steady }: Evaluated): Revision {
  if (then?.subject.evaluated) return revisionOf(then.project, then.root, then.subject.evaluated.steady);
  return { run: createRun(buildConfiguration(new Map(), '.'), steady.scenario, { runtime: steady.given.runtime }) };
}

const declares = ({ graph }: Configuration, id: string): boolean =>
  graph.byId.has(id) || graph.byId.has(`${id} (expand)`);

/** `then` is undefined for a root that was not there. */
export function reviewOf(then: Analysis | undefined, now: Analysis, changedReads?: Revision['changedReads']): Review {
  const { evaluated } = now.subject;
  const obstacle = obstacleIn(then, now);
  const changedInputsFrom = distinct([...(changedReads?.values() ?? [])].map(({ root }) => root));
  const isNewRoot = (!!evaluated && !then) || undefined;
  const caveats = evaluated && then ? stateCaveats(then, now) : [];
  if (!evaluated || obstacle) {
    const review = unreviewed(evaluated && !isAsBefore(then, now) ? obstacle : undefined);
    return { ...review, report: { ...review.report, changedInputsFrom, isNewRoot, caveats } };
  }
  const { configuration, steady } = evaluated;
  const [old, current] = [oldRevisionOf(then, evaluated), revisionOf(now.project, now.root, steady, changedReads)];
  const forecast = foretell(old, current);
  const moves = forecast.missingMoves();
  const byOldAddress = new Map(moves.map((move) => [move.from, move]));
  const ofMoves = missingMoved(old.run.configuration, configuration, moves).map(
    ({ finding, moves: together }): Finding => ({
      ...finding,
      prove: (proposal) => proveMoves(evaluated, old, current, together, proposal),
    }),
  );
  const placeThen = (span: Span): string => {
    const { file, line } = locateSpan(then ?? now, span);
    return `${file}:${line}`;
  };
  const changes = forecast.changes.map((change) => {
    const move = change.action === 'destroy' ? byOldAddress.get(change.address) : undefined;
    return describeChange(change, move, then ?? now, now);
  });
  return {
    report: { changes, changedOutputs: [...forecast.outputs.keys()], changedInputsFrom, isNewRoot, caveats },
    findings: [...preventDestroy(configuration, forecast.changes, new Set(byOldAddress.keys()), placeThen), ...ofMoves],
    // An old `moved` block whose target the branch deletes is no slip.
    excuses: ({ rule, severity, node }) =>
      rule === movedBlock.name && severity === 'warning' && declares(old.run.configuration, node),
  };
}

/** The analysis, with the review's findings among its own. */
export function withReview(analysis: Analysis, { findings, excuses }: Review): Analysis {
  const { subject } = analysis;
  const all = (): Finding[] => [...findings, ...(subject.findings?.() ?? []).filter((finding) => !excuses(finding))];
  return { ...analysis, subject: { ...subject, findings: all }, derived: new Map() };
}
