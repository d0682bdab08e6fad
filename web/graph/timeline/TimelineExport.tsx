import type { ReactNode } from 'react';
import type { TimelineReport } from '../../../analysis/index.js';
import { rowsOf, sortSteps } from '../../../analysis/view/timeline/index.js';
import type { Poster } from '../../../picture/poster.js';
import { download } from '../../ui/index.js';
import { notify, useWorkspace } from '../../workspace/index.js';
import { Exports, pageTheme } from '../Exports.js';
import { toPng } from '../png.js';
import { resetFolds, useFolds } from './folds.js';

/** Saves the rows as they are folded on screen. */
export function TimelineExport({ timeline }: { readonly timeline: TimelineReport }): ReactNode {
  const poster = async (): Promise<Poster> => {
    const { timelinePoster } = await import('../../../picture/timeline/poster.js');
    const { opened, isUnfolded } = useFolds.getState();
    const rows = rowsOf(sortSteps(timeline.steps, isUnfolded), (id) => opened.has(id));
    const whatIfs = useWorkspace.getState().simulation.map(({ title }) => title);
    return timelinePoster(timeline, rows, timeline.actualSeconds === undefined ? [] : whatIfs, pageTheme);
  };
  const saveSvg = async (): Promise<void> => download('timeline.svg', (await poster()).svg, 'image/svg+xml');
  const savePng = async (): Promise<void> => {
    const png = await toPng(await poster()).catch(() => undefined);
    if (png) return download('timeline.png', png, 'image/png');
    const actions = [
      { label: 'Save as SVG', run: () => void saveSvg() },
      { label: 'Fold the timeline', run: resetFolds },
    ];
    notify('input', { tone: 'caution', text: 'This timeline is longer than a browser can draw as a PNG.', actions });
  };
  return (
    <Exports
      pictures={[
        ['The timeline as SVG', saveSvg],
        ['The timeline as PNG', savePng],
      ]}
    />
  );
}
