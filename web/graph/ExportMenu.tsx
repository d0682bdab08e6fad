import type { Core } from 'cytoscape';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { toDot, toMermaid, type View } from '../../analysis/index.js';
import { ask } from '../engine/index.js';
import { download, Menu } from '../ui/index.js';
import { notify, useWorkspace } from '../workspace/index.js';

/** Browsers refuse a much larger canvas. */
const LONGEST_SIDE = 8000;

function toPng(drawing: Core): Blob {
  const { w, h } = drawing.elements().boundingBox();
  const bg = getComputedStyle(document.documentElement).getPropertyValue('--canvas');
  return drawing.png({ output: 'blob', full: true, bg, scale: Math.min(2, LONGEST_SIDE / Math.max(w, h, 1)) });
}

export function ExportMenu({ view, drawing }: { readonly view: View; readonly drawing: Core }): ReactNode {
  const exports: [label: string, name: string, type: string, make: () => BlobPart | Promise<BlobPart>][] = [
    ['This view as SVG', 'graph.svg', 'image/svg+xml', () => ask((api) => api.svg(view))],
    ['This view as PNG', 'graph.png', 'image/png', () => toPng(drawing)],
    ['This view as DOT', 'graph.dot', 'text/vnd.graphviz', () => toDot(view)],
    ['This view as Mermaid', 'graph.mmd', 'text/plain', () => toMermaid(view)],
    [
      'The diagnosis as Markdown',
      'diagnosis.md',
      'text/markdown',
      () => ask((api) => api.markdown(useWorkspace.getState().simulation.map(({ title }) => title))),
    ],
  ];
  const save = async ([, name, type, make]: (typeof exports)[number]): Promise<void> => {
    try {
      download(name, await make(), type);
    } catch {
      notify('input', { tone: 'bad', text: `\`${name}\` could not be made. Fold or filter the graph, and try again.` });
    }
  };
  return (
    <Menu label="Export" icon={<Download size={15} />}>
      {exports.map((each) => (
        <button key={each[1]} className="menu-item" onClick={() => void save(each)}>
          {each[0]}
        </button>
      ))}
    </Menu>
  );
}
