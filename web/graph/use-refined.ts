import { useEffect, useState, type RefObject } from 'react';
import { ask } from '../engine/index.js';
import { watchAttention } from './attention.js';
import { drawAfresh, viewsWhile, type Drawing } from './drawing.js';
import { loadGraphviz } from './layout-client.js';

interface Refined {
  readonly shown: Drawing | undefined;
  /** Whether it is still the draft, since the user has begun to work with that. */
  readonly isHeldBack: boolean;
}

// Whoever clicks or drags is about to open something, whose first picture then needs no draft.
for (const type of ['pointerdown', 'dragenter']) addEventListener(type, () => void loadGraphviz(), { once: true });

function drawAgain({ order }: Drawing, signal: AbortSignal): Promise<Drawing | undefined> {
  const viewsOf = viewsWhile(
    () => !signal.aborted,
    (request) => ask((api) => api.views(request)),
  );
  return drawAfresh(order, viewsOf).catch(() => undefined);
}

/** Graphviz's picture in the place of dagre's draft, once it is ready and nothing would jump under the user's hand. */
export function useRefined(drawing: Drawing | undefined, stage: RefObject<HTMLElement | null>): Refined {
  const [refinement, setRefinement] = useState<{ readonly of: Drawing; readonly to: Drawing | undefined }>();
  useEffect(() => {
    if (!drawing || !stage.current) return;
    const stop = new AbortController();
    const attention = watchAttention(stage.current, stop.signal);
    const refine = async (): Promise<void> => {
      // It is loaded for a picture that is no draft too, since an edit will need it.
      if (!(await loadGraphviz()) || !drawing.isDraft) return;
      const better = drawing.followsOnAnother ? undefined : await drawAgain(drawing, stop.signal);
      const holdBack = (): void => void (stop.signal.aborted || setRefinement({ of: drawing, to: undefined }));
      if (!better || attention.isPointedAt()) holdBack();
      if (better && (await attention.whenFree())) setRefinement({ of: drawing, to: better });
      else holdBack();
    };
    void refine();
    return () => stop.abort();
  }, [drawing, stage]);
  const own = refinement?.of === drawing ? refinement : undefined;
  return { shown: own?.to ?? drawing, isHeldBack: !!own && !own.to };
}
