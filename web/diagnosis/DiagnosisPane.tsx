import { CircleAlert, CircleCheck, CircleDashed, CircleHelp } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { simulateFixAll, useEngine, type Diagnosed } from '../engine/index.js';
import { counted, Prose } from '../ui/index.js';
import { Cycles } from './Cycles.js';
import { Details } from './Details.js';
import './diagnosis.css';
import { Findings, Problems } from './Findings.js';
import { Order } from './Order.js';
import { Changes, SimulatedSteps } from './Simulation.js';
import { DataSources, Scenario } from './Timing.js';
import { OtherRoots } from './OtherRoots.js';

const SMALL_GRAPH = 3000;

function subtitleOf({ summary: { counts, input, cycles }, simulation }: Diagnosed): string {
  if (simulation) return `Simulated. Before: ${simulation.statusBefore.toLowerCase()}.`;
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
  const isBusy = useEngine((state) => state.isBusy);
  const { status = 'Nothing loaded', cycles = [] } = diagnosed?.summary ?? {};
  const [tone, Icon] = !diagnosed
    ? ['plain', CircleDashed]
    : status === 'No cycles'
      ? ['good', CircleCheck]
      : cycles.some(({ certain }) => certain)
        ? ['bad', CircleAlert]
        : ['caution', CircleHelp];
  const needsSeveral = cycles.some(
    ({ fixes: [best], certain }) => certain && best && best.kind !== 'manual' && (cycles.length > 1 || !best.resolves),
  );
  return (
    <div className={`status ${tone}`}>
      <Icon size={26} />
      <div>
        <p role="status">{status}</p>
        {diagnosed && <p className="soft small">{subtitleOf(diagnosed)}</p>}
      </div>
      {needsSeveral && (
        <button className="button push" disabled={isBusy} onClick={() => void simulateFixAll()}>
          Fix all
        </button>
      )}
    </div>
  );
}

function Report({ diagnosed: { summary, simulation, replaceProblem } }: { readonly diagnosed: Diagnosed }): ReactNode {
  const { cycles, findings, diagnostics, dataSources, impact, input, counts, status } = summary;
  // What stops the input from being read comes first. Remarks on it come last.
  const isUrgent = ({ severity }: (typeof diagnostics)[number]): boolean =>
    severity === 'error' || (status === 'Cannot tell' && severity === 'warning');
  const scenario = input === 'configuration' && <Scenario impact={impact} problem={replaceProblem} />;
  return (
    <>
      <OtherRoots />
      {simulation && <SimulatedSteps simulation={simulation} />}
      <Problems title="Problems in the input" diagnostics={diagnostics.filter(isUrgent)} />
      {input !== 'roots' && <Cycles cycles={cycles} />}
      {simulation && <Changes diffs={simulation.diffs} />}
      {impact && scenario}
      <Findings findings={findings} />
      {!impact && scenario}
      {input === 'configuration' && <DataSources sources={dataSources} />}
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
  const { result, opening } = useEngine();
  const diagnosed = result.kind === 'diagnosed' ? result : undefined;
  const lastStepCount = useRef<number>(undefined);
  const scroller = useRef<HTMLDivElement>(null);
  const [stepCount, replaced] = [diagnosed?.simulation?.fixes.length, diagnosed?.summary.impact?.replace.join()];
  useEffect(() => void scroller.current?.scrollTo(0, 0), [opening, stepCount, replaced]);
  useEffect(() => {
    // The button that began or ended a simulation is gone, and the keyboard would start again from the top.
    if (stepCount !== lastStepCount.current && document.activeElement === document.body) scroller.current?.focus();
    lastStepCount.current = stepCount;
  }, [stepCount]);
  return (
    <>
      <Status diagnosed={diagnosed} />
      <div className="report" ref={scroller} tabIndex={-1}>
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
