import { CircleAlert, CircleCheck, CircleDashed, CircleHelp } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { NONE_IN_SIGHT, type DiagnosticReport, type Summary } from '../../analysis/index.js';
import { FIRST_CYCLES, simulateFixAll, useEngine, type Diagnosed } from '../engine/index.js';
import { Prose } from '../ui/index.js';
import { ActionButton } from './ActionButton.js';
import { Applied } from './Applied.js';
import { Cycles } from './Cycles.js';
import { Details } from './Details.js';
import './diagnosis.css';
import { Downloads } from './Downloads.js';
import { Findings, Problems } from './Findings.js';
import { Order } from './Order.js';
import { PlanChanges } from './PlanChanges.js';
import { Changes, SimulatedSteps } from './Simulation.js';
import { DataSources, Scenario } from './Timing.js';
import { OtherRoots } from './OtherRoots.js';
import { UnreadFiles } from './UnreadFiles.js';

const SMALL_GRAPH = 3000;

const LOOKS = {
  cycles: ['bad', CircleAlert],
  'possible-cycles': ['caution', CircleHelp],
  'cannot-tell': ['caution', CircleHelp],
  'no-cycles': ['good', CircleCheck],
} as const;

function subtitleOf({ summary, simulation }: Diagnosed): string {
  const isUnsure = summary.verdict.kind === 'cannot-tell';
  if (!simulation) return isUnsure ? NONE_IN_SIGHT : summary.about.caption;
  return `Simulated. Before: ${simulation.statusBefore.toLowerCase()}.${isUnsure ? ' No cycle is in sight now.' : ''}`;
}

function needsSeveralFixes({ cycles }: Summary): boolean {
  if (cycles.filter(({ certain }) => certain).length > FIRST_CYCLES) return true;
  return cycles.some(
    ({ fixes: [best], certain }) =>
      certain && best && best.safety !== 'manual' && (cycles.length > 1 || !best.resolves),
  );
}

function Status({ diagnosed }: { readonly diagnosed: Diagnosed | undefined }): ReactNode {
  const fixing = useEngine((state) => state.fixing);
  const progress = useEngine((state) => state.progress);
  const status = diagnosed?.summary.status ?? 'Nothing loaded';
  const [tone, Icon] = diagnosed ? LOOKS[diagnosed.summary.verdict.kind] : ['plain', CircleDashed];
  const needsSeveral = diagnosed?.summary.about.scenario && needsSeveralFixes(diagnosed.summary);
  return (
    <div className={`status ${tone}`}>
      <Icon size={26} />
      <div>
        <p role="status">{status}</p>
        {progress && <p className="soft small">{progress}</p>}
        {diagnosed && !progress && (
          <p className="soft small">
            {fixing?.cyclesLeft === undefined ? subtitleOf(diagnosed) : `Fixing: ${fixing.cyclesLeft} to go…`}
          </p>
        )}
      </div>
      {needsSeveral && (
        <ActionButton className="push" act={() => void simulateFixAll()}>
          Fix all
        </ActionButton>
      )}
    </div>
  );
}

function Report({
  diagnosed: { summary, simulation, replaceProblem, revision },
}: {
  readonly diagnosed: Diagnosed;
}): ReactNode {
  const { cycles, findings, diagnostics, dataSources, impact, about, counts, verdict, plan, changes } = summary;
  // What stops the input from being read comes first. Remarks on it come last.
  const isUnsure = verdict.kind === 'cannot-tell';
  const gaps = diagnostics.filter(({ hidesEdges }) => isUnsure && hidesEdges);
  const others = diagnostics.filter(({ hidesEdges }) => !isUnsure || !hidesEdges);
  const isUrgent = ({ severity }: DiagnosticReport): boolean =>
    severity === 'error' || (!!about.areWarningsUrgent && severity === 'warning');
  const scenario = about.scenario && <Scenario assumed={about.scenario} impact={impact} problem={replaceProblem} />;
  return (
    <>
      <OtherRoots />
      {simulation && <SimulatedSteps simulation={simulation} revision={revision} />}
      <Problems title="What may hide a cycle" diagnostics={gaps} />
      <Problems title="Problems in the input" diagnostics={others.filter(isUrgent)} />
      <Cycles cycles={cycles} />
      {simulation && <Changes diffs={simulation.diffs} />}
      <Applied />
      {plan && changes && <PlanChanges plan={plan} changes={changes} />}
      {impact && scenario}
      <Findings findings={findings} />
      {!impact && scenario}
      {about.hasReadTimes && <DataSources sources={dataSources} />}
      {about.lacking && <p className="section soft">{about.lacking}</p>}
      <Problems title="About the input" diagnostics={others.filter((diagnostic) => !isUrgent(diagnostic))} />
      {counts.edges + counts.resources > 0 && <Order startsOpen={!cycles.length && counts.nodes < SMALL_GRAPH} />}
    </>
  );
}

export function DiagnosisPane(): ReactNode {
  const result = useEngine((state) => state.result);
  const opening = useEngine((state) => state.opening);
  const diagnosed = result.kind === 'diagnosed' ? result : undefined;

  const scroller = useRef<HTMLDivElement>(null);
  const [stepCount, replaced] = [diagnosed?.simulation?.steps.length, diagnosed?.summary.impact?.replace.join()];
  useEffect(() => void scroller.current?.scrollTo(0, 0), [opening, stepCount, replaced]);
  return (
    <>
      <Status diagnosed={diagnosed} />
      <Downloads />
      <div className="report" ref={scroller} tabIndex={-1} data-pane-focus>
        <UnreadFiles />
        {diagnosed && <Report diagnosed={diagnosed} />}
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
