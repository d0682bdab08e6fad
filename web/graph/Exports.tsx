import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { ask } from '../engine/index.js';
import { download, Menu } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';

export type Export = readonly [label: string, save: () => void | Promise<void>];

export const pageTheme = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name);

async function saveMarkdown(): Promise<void> {
  const titles = useWorkspace.getState().simulation.map(({ title }) => title);
  download('diagnosis.md', (await ask((api) => api.markdown(titles))) ?? '', 'text/markdown');
}

/** The menu that saves what is on the stage, and the diagnosis. */
export function Exports({ pictures }: { readonly pictures: readonly Export[] }): ReactNode {
  const exports: Export[] = [...pictures, ['The diagnosis as Markdown', saveMarkdown]];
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
