import { Fragment, useState, type DragEvent, type ReactNode } from 'react';
import { DiagnosisPane } from '../diagnosis/index.js';
import { SourcePane } from '../editor/index.js';
import { useIsSlow } from '../engine/index.js';
import { GraphPane } from '../graph/index.js';
import { MoveDialog } from '../move/index.js';
import { droppedIn, openDropped, openModule, useArrival } from '../session/index.js';
import { Boundary } from '../ui/index.js';
import { turnTo, usePaneSizes, useWorkspace, type Pane } from '../workspace/index.js';
import { Header } from './Header.js';
import { Notices } from './Notices.js';
import { Splitter } from './Splitter.js';
import { useKeptFocus } from './focus.js';
import './shell.css';

const PANES: readonly [pane: Pane, tab: string, region: string, content: ReactNode][] = [
  ['source', 'Source', 'Files', <SourcePane />],
  ['graph', 'Graph', 'Graph', <GraphPane />],
  ['diagnosis', 'Diagnosis', 'Diagnosis', <DiagnosisPane />],
];

function Progress(): ReactNode {
  return useIsSlow() && <div className="progress" role="progressbar" aria-label="Analysing" />;
}

function Workplace(): ReactNode {
  const current = useWorkspace((state) => state.pane);
  const [isDropping, setDropping] = useState(false);
  const { shares, collapsed } = usePaneSizes();
  useKeptFocus();
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDropping(event.type === 'dragover');
    if (event.type !== 'drop') return;
    const opaque = (event.target as Element).closest<SVGElement>('[data-opaque]')?.dataset.node;
    if (opaque === undefined) openDropped(event.dataTransfer);
    else void openModule(opaque, droppedIn(event.dataTransfer));
  };
  return (
    <div className="app" onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <Header />
      <Notices />
      <nav className="pane-tabs" aria-label="Panes">
        {PANES.map(([pane, tab]) => (
          <button key={pane} aria-current={pane === current} onClick={() => turnTo(pane)}>
            {tab}
          </button>
        ))}
      </nav>
      <main className="panes">
        <Progress />
        {PANES.map(([pane, , region, content]) => (
          <Fragment key={pane}>
            {pane === 'diagnosis' && <Splitter pane={pane} />}
            <section
              className={`pane${pane === current ? ' current' : ''}${pane !== 'graph' && collapsed[pane] ? ' collapsed' : ''}`}
              style={pane === 'graph' ? undefined : { flexBasis: `${shares[pane]}%` }}
              data-pane={pane}
              aria-label={region}
            >
              <Boundary>{content}</Boundary>
            </section>
            {pane === 'source' && <Splitter pane={pane} />}
          </Fragment>
        ))}
      </main>
      <MoveDialog />
      {isDropping && (
        <div className="drop-target">
          <span>Drop files, a folder, a zip or a plan. A module's source goes on its node.</span>
        </div>
      )}
    </div>
  );
}

export function App(): ReactNode {
  const { awaited } = useArrival();
  if (!awaited) return <Workplace />;
  return (
    <main className="arrival late">
      <div className="progress" />
      <img src="favicon.svg" alt="" width={40} height={40} />
      <p role="status">Opening the {awaited}…</p>
    </main>
  );
}
