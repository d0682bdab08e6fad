import { useCallback } from 'react';
import type { GraphMap, Refusal } from '../../analysis/view/map/index.js';
import { useEngine, useQuery } from '../engine/index.js';
import { useWorkspace } from '../workspace/index.js';

export interface MapAnswer {
  readonly map: GraphMap | Refusal;
  /** Differs whenever the map is arranged afresh, and stays through edits. */
  readonly question: string;
  /** Whether it shows what was last asked for. */
  readonly isCurrent: boolean;
}

/** The map while it is on show. It is not asked for in the map's own code, so that the two load side by side. */
export function useMap(): MapAnswer | undefined {
  const view = useWorkspace((state) => (state.isMapShown ? state.view : undefined));
  const side = useWorkspace((state) => state.side);
  const answer = useQuery(
    useCallback(
      async (api) => {
        if (!view) return undefined;
        const question = JSON.stringify([
          useEngine.getState().opening,
          view.hiddenKinds?.join() || null,
          view.provider,
          view.module,
        ]);
        const map = await api.map(view, side, question);
        return map && { map, question, view };
      },
      [view, side],
    ),
  );
  return view && answer && { ...answer, isCurrent: answer.view === view };
}
