import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { mermaidProblem, toDot, toMermaid, type View } from '../../analysis/index.js';
import type { Layout } from '../../picture/index.js';
import type { Poster } from '../../picture/poster.js';
import { ask, useEngine } from '../engine/index.js';
import { download, Menu } from '../ui/index.js';
import { changeView, notify, useWorkspace } from '../workspace/index.js';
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
    const style = getComputedStyle(document.documentElement);
    return posterOf(view, layout, remarksOn(side), (name) => style.getPropertyValue(name));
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
  const saveMarkdown = async (): Promise<void> => {
    const titles = useWorkspace.getState().simulation.map(({ title }) => title);
    download('diagnosis.md', (await ask((api) => api.markdown(titles))) ?? '', 'text/markdown');
  };
  const exports: [label: string, save: () => void | Promise<void>][] = [
    ['This view as SVG', saveSvg],
    ['This view as PNG', savePng],
    ['This view as DOT', () => download('graph.dot', toDot(view, remarksOn(side)), 'text/vnd.graphviz')],
    ['This view as Mermaid', saveMermaid],
    ['The diagnosis as Markdown', saveMarkdown],
  ];
  return (
    <Menu label="Export" icon={<Download size={15} />}>
      {exports.map(([label, save]) => (
        <button key={label} className="menu-item" onClick={() => void save()}>
          {label}
        </button>
      ))}
    </Menu>
  );
}
