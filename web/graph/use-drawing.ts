import type { Core } from 'cytoscape';
import { useEffect, useRef, useState, type RefObject } from 'react';
import { useWorkspace } from '../workspace/index.js';
import { createDrawing, frame, highlight, isOnScreen, showElements } from './drawing.js';
import { elementsOf, type Side } from './elements.js';
import { graphStyle } from './graph-style.js';
import type { Picture } from './use-picture.js';

/** Keeps a Cytoscape canvas in step with the picture and the selection. `shown` is the picture once it is all there. */
export function useDrawing(
  container: RefObject<HTMLDivElement | null>,
  picture: Picture | undefined,
  side: Side,
): { drawing: Core | undefined; shown: Picture | undefined } {
  const [drawing, setDrawing] = useState<Core>();
  const [shown, setShown] = useState<Picture>();
  const framed = useRef(0);
  const selection = useWorkspace((state) => state.selection);
  const lit = useWorkspace((state) => state.lit);

  useEffect(() => {
    if (!container.current) return;
    const created = createDrawing(container.current);
    const restyle = (): void => void (created.destroyed() || created.style(graphStyle()));
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    let width = container.current.clientWidth;
    const resizing = new ResizeObserver(([entry]) => {
      created.resize();
      if (entry && Math.abs(entry.contentRect.width - width) > 1 && entry.contentRect.width) frame(created);
      width = entry?.contentRect.width ?? width;
    });
    resizing.observe(container.current);
    scheme.addEventListener('change', restyle);
    void document.fonts.load('12px "JetBrains Mono Variable"').then(restyle);
    setDrawing(created);
    return () => {
      resizing.disconnect();
      scheme.removeEventListener('change', restyle);
      created.destroy();
    };
  }, [container]);

  useEffect(() => {
    if (!drawing || drawing.destroyed()) return;
    let isCurrent = true;
    const wasWhole = isOnScreen(drawing, drawing.elements());
    void showElements(drawing, picture ? elementsOf(picture, side) : [], () => isCurrent).then(() => {
      if (!isCurrent) return;
      const state = useWorkspace.getState();
      highlight(drawing, state.selection, state.lit);
      // The camera stays where it is, unless the nodes were placed afresh or a new one would be out of sight.
      if (picture && (framed.current !== picture.generation || (wasWhole && !isOnScreen(drawing, drawing.elements()))))
        frame(drawing);
      framed.current = picture?.generation ?? 0;
      setShown(picture);
    });
    return () => void (isCurrent = false);
  }, [drawing, picture, side]);

  useEffect(() => {
    if (!drawing || drawing.destroyed()) return;
    const chosen = highlight(drawing, selection, lit).not('.group');
    if (chosen.nonempty() && !isOnScreen(drawing, chosen)) drawing.center(chosen);
  }, [drawing, selection, lit]);

  return { drawing, shown };
}
