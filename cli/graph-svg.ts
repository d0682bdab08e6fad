import { viewsOf, type Analysis, type Summary, type View, type ViewRequest } from '../analysis/index.js';
import { fitToScreen, USUAL_SCREEN } from '../picture/index.js';
import { layOut, loadGraphviz } from '../picture/layout/index.js';
import { posterOf } from '../picture/poster.js';
import { lightTheme } from './light-theme.js';

/** The picture that the page draws in a window of 1440 by 900. */
export async function drawSvg(
  diagnosed: { readonly analysis: Analysis; readonly summary: Summary },
  request: ViewRequest,
): Promise<{ view: View; text: string }> {
  const graphviz = await loadGraphviz();
  const { views, layout } = await fitToScreen(request, USUAL_SCREEN, {
    viewsOf: (asked) => viewsOf(diagnosed, diagnosed, asked),
    layOut: (views) => layOut({ views, screen: USUAL_SCREEN }, graphviz),
  });
  return { view: views.changes, text: `${posterOf(views.changes, layout, [], lightTheme).svg}\n` };
}
