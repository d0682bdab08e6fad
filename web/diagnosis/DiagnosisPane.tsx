import { Fragment, useEffect, useMemo, useRef, type ReactNode } from 'react';
import { ALL_ROOTS, errorEntriesOf, withoutExplaining } from '../../analysis/index.js';
import type { Reviewed } from '../../analysis/workbench/index.js';
import { useEngine, type Diagnosed, type InRoots as Found } from '../engine/index.js';
import { Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { Applied } from './Applied.js';
import { Cycles } from './Cycles.js';
import { DataSources } from './DataSources.js';
import { Details } from './Details.js';
import './diagnosis.css';
import { Downloads } from './Downloads.js';
import { Findings, Problems } from './Findings.js';
import { isUrgent } from './head.js';
import { InRoots } from './InRoots.js';
import { Order } from './Order.js';
import { PlanChanges } from './PlanChanges.js';
import { Reported } from './Reported.js';
import { Review } from './Review.js';
import { Changes, SimulatedSteps } from './Simulation.js';
import { Scenario } from './Scenario.js';
import { OtherRoots } from './OtherRoots.js';
import { Split } from './Split.js';
import { Status } from './Status.js';
import { Timeline } from './Timeline.js';
import { UnreadFiles } from './UnreadFiles.js';
import { useInRoots } from './use-in-roots.js';
import { useReview } from './use-review.js';

const SMALL_GRAPH = 3000;

function Report({
  diagnosed: { summary, simulation, replaceProblem, revision },
  inRoots,
  review,
}: {
  readonly diagnosed: Diagnosed;
  readonly inRoots: Found | undefined;
  readonly review: Reviewed | undefined;
}): ReactNode {
  const errors = useMemo(() => errorEntriesOf([summary]), [summary]);
  const { findings } = useMemo(() => withoutExplaining(summary, errors), [summary, errors]);
  const { cycles, diagnostics, dataSources, impact, about, counts, verdict, plan, changes } = summary;
  // What stops the input from being read comes first. Remarks on it come last.
  const isUnsure = verdict.kind === 'cannot-tell';
  const gaps = diagnostics.filter(({ hidesEdges, code }) => isUnsure && hidesEdges && code !== 'no-source');
  const others = diagnostics.filter(({ hidesEdges }) => !isUnsure || !hidesEdges);
  const isImpactFirst = useWorkspace((state) => state.scenario === 'replace');
  const scenario = about.scenario && (
    <Scenario key="scenario" assumed={about.scenario} impact={impact} problem={replaceProblem} />
  );
  // With keys, the two change places without losing the focus or what is unfolded.
  const problems = (
    <Fragment key="problems">
      <Cycles cycles={cycles} />
      <Review review={review} simulation={simulation} />
      {simulation && <Changes diffs={simulation.diffs} />}
      <Applied />
      {summary.timeline && <Timeline timeline={summary.timeline} />}
      {plan && changes && <PlanChanges plan={plan} changes={changes} isInLog={!!summary.timeline} />}
      <Findings findings={findings} />
    </Fragment>
  );
  return (
    <>
      <OtherRoots />
      {simulation && <SimulatedSteps simulation={simulation} revision={revision} />}
      <Reported entries={errors} cycles={cycles} />
      <Problems title="What may hide a cycle" diagnostics={gaps} />
      <Problems title="Problems in the input" diagnostics={others.filter((other) => isUrgent(other, summary))} />
      {isImpactFirst ? [scenario, problems] : [problems, scenario]}
      {summary.root === ALL_ROOTS && <InRoots found={inRoots} />}
      {about.hasReadTimes && <DataSources sources={dataSources} />}
      {about.lacking && <p className="section soft">{about.lacking}</p>}
      <Problems title="About the input" diagnostics={others.filter((other) => !isUrgent(other, summary))} />
      {about.scenario && counts.resources > 1 && <Split />}
      {counts.edges + counts.resources > 0 && <Order startsOpen={!cycles.length && counts.nodes < SMALL_GRAPH} />}
    </>
  );
}

export function DiagnosisPane(): ReactNode {
  const result = useEngine((state) => state.result);
  const opening = useEngine((state) => state.opening);
  const diagnosed = result.kind === 'diagnosed' ? result : undefined;
  const inRoots = useInRoots();
  const answer = useReview();

  const scroller = useRef<HTMLDivElement>(null);
  const stepCount = diagnosed?.simulation?.steps.length;
  const chosen = useWorkspace(({ scenario, replace, change = [] }) =>
    scenario === 'replace' ? JSON.stringify([replace, change]) : undefined,
  );
  useEffect(() => void scroller.current?.scrollTo(0, 0), [opening, stepCount, chosen]);
  return (
    <>
      <Status diagnosed={diagnosed} inRoots={inRoots} answer={answer} />
      <Downloads />
      <div className="report" ref={scroller} tabIndex={-1} data-pane-focus>
        <UnreadFiles />
        {diagnosed && <Report diagnosed={diagnosed} inRoots={inRoots} review={answer?.review} />}
        {result.kind === 'unusable' && (
          <div className="section">
            <p className="callout bad" role="alert">
              <Prose text={result.message} />
            </p>
          </div>
        )}
        {result.kind === 'empty' && (
          <p className="section soft">
            Cycles and their fixes appear here, with when each data source is read and the order that things are created
            in.
          </p>
        )}
      </div>
      <Details />
    </>
  );
}
