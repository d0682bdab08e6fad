import type { ReactNode } from 'react';
import { mermaidProblem, toDot, toMermaid, type View } from '../../analysis/index.js';
import type { Layout } from '../../picture/index.js';
import type { Poster } from '../../picture/poster.js';
import { useEngine } from '../engine/index.js';
import { download } from '../ui/index.js';
import { changeView, notify, useWorkspace } from '../workspace/index.js';
import { Exports, pageTheme, type Export } from './Exports.js';
import { toPng } from './png.js';

interface Props {
  readonly view: View;
  readonly layout: Layout;
  /** Which side of a simulation is on screen. */
  readonly side: string | undefined;
}

/** The scenario and the simulation that are on screen, for a caption. */
function remarksOn(side: string | undefined): string[] {
  const { scenario, replace, change = [], simulation } = useWorkspace.getState();
  const { result } = useEngine.getState();
  const chosen = [...replace.map((address) => `${address} replaced`), ...change.map((address) => `${address} changed`)];
  const scenarios = {
    'first-apply': 'first apply',
    steady: 'steady state',
    replace: chosen.join(', ') || 'steady state',
  };
  const assumed = result.kind === 'diagnosed' ? result.summary.about.scenario : undefined;
  const [first, ...later] = simulation.map(({ title }) => title);
  return [
    ...(assumed ? [scenarios[scenario ?? assumed]] : []),
    ...(first
      ? [`simulated${side ? ` (${side})` : ''}: ${first}${later.length ? ` and ${later.length} more` : ''}`]
      : []),
  ];
}

export function ExportMenu({ view, layout, side }: Props): ReactNode {
  const poster = async (): Promise<Poster> => {
    const { posterOf } = await import('../../picture/poster.js');
    return posterOf(view, layout, remarksOn(side), pageTheme);
  };
  const saveSvg = async (): Promise<void> => download('graph.svg', (await poster()).svg, 'image/svg+xml');
  const refuse = (problem: string): void => {
    const actions = [
      { label: 'Save as SVG', run: () => void saveSvg() },
      {
        label: 'Fold the view',
        run: () => changeView({ folded: undefined, implied: false, values: false, pinned: [] }),
      },
    ];
    notify('input', { tone: 'caution', text: problem, actions });
  };
  const savePng = async (): Promise<void> => {
    const png = await toPng(await poster()).catch(() => undefined);
    if (png) download('graph.png', png, 'image/png');
    else refuse('This view is larger than a browser can draw as a PNG.');
  };
  const saveMermaid = (): void => {
    const text = toMermaid(view, remarksOn(side));
    const problem = mermaidProblem(view, text);
    if (problem) refuse(problem);
    else download('graph.mmd', text, 'text/plain');
  };
  const pictures: Export[] = [
    ['This view as SVG', saveSvg],
    ['This view as PNG', savePng],
    ['This view as DOT', () => download('graph.dot', toDot(view, remarksOn(side)), 'text/vnd.graphviz')],
    ['This view as Mermaid', saveMermaid],
  ];
  return <Exports pictures={pictures} />;
}
