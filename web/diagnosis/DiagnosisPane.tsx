import { CircleAlert, CircleCheck, CircleDashed, CircleHelp } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { counted } from '../../analysis/index.js';
import { simulateFixAll, useEngine, type Diagnosed } from '../engine/index.js';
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

function subtitleOf({ summary: { counts, input, cycles, changes }, simulation }: Diagnosed): string {
  if (simulation) return `Simulated. Before: ${simulation.statusBefore.toLowerCase()}.`;
  if (changes) return `In a plan of ${counted(changes.length, 'change')}.`;
  if (input === 'error') return 'From the error message alone.';
  if (input === 'roots') return `Between ${counted(counts.nodes, 'root module')}.`;
  const possible = cycles.filter(({ certain }) => !certain).length;
  return [
    counted(counts.resources, 'resource'),
    counts.modules && counted(counts.modules, 'module'),
    possible && possible < cycles.length && `also ${counted(possible, 'possible cycle')}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function Status({ diagnosed }: { readonly diagnosed: Diagnosed | undefined }): ReactNode {
  const fixing = useEngine((state) => state.fixing);
  const progress = useEngine((state) => state.progress);
  const { status = 'Nothing loaded', cycles = [] } = diagnosed?.summary ?? {};
  const [tone, Icon] = !diagnosed
    ? ['plain', CircleDashed]
    : status === 'No cycles'
      ? ['good', CircleCheck]
      : cycles.some(({ certain }) => certain)
        ? ['bad', CircleAlert]
        : ['caution', CircleHelp];
  const needsSeveral = cycles.some(
    ({ fixes: [best], certain }) =>
      certain && best && best.kind !== 'manual' && !best.runs && (cycles.length > 1 || !best.resolves),
  );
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
  const { cycles, findings, diagnostics, dataSources, impact, input, counts, status, plan, changes } = summary;
  // What stops the input from being read comes first. Remarks on it come last.
  const isUrgent = ({ severity }: (typeof diagnostics)[number]): boolean =>
    severity === 'error' || ((status === 'Cannot tell' || input === 'plan') && severity === 'warning');
  const scenario = input === 'configuration' && <Scenario impact={impact} problem={replaceProblem} />;
  return (
    <>
      <OtherRoots />
      {simulation && <SimulatedSteps simulation={simulation} revision={revision} />}
      <Problems title="Problems in the input" diagnostics={diagnostics.filter(isUrgent)} />
      <Cycles cycles={cycles} />
      {simulation && <Changes diffs={simulation.diffs} />}
      <Applied />
      {plan && changes && <PlanChanges plan={plan} changes={changes} />}
      {impact && scenario}
      <Findings findings={findings} />
      {!impact && scenario}
      {(input === 'configuration' || input === 'plan') && <DataSources sources={dataSources} />}
      {input === 'dot' && dataSources.length > 0 && (
        <p className="section soft">
          A graph has no arguments, so it cannot tell the read time of its {counted(dataSources.length, 'data source')}.
          Open the configuration for that.
        </p>
      )}
      <Problems title="About the input" diagnostics={diagnostics.filter((diagnostic) => !isUrgent(diagnostic))} />
      {input !== 'error' && counts.edges + counts.resources > 0 && (
        <Order startsOpen={!cycles.length && counts.nodes < SMALL_GRAPH} />
      )}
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
