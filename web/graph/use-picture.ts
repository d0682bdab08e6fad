import { useCallback, useEffect, useRef, useState, type RefObject } from 'react';
import type { View } from '../../analysis/index.js';
import { useEngine, useQuery } from '../engine/index.js';
import { useWorkspace } from '../workspace/index.js';
import { extendLayout, layOutView, type Layout } from './layout/index.js';

export interface Picture {
  readonly view: View;
  readonly layout: Layout;
  /** Changes whenever the nodes were placed afresh, which is when the camera may move. */
  readonly generation: number;
}

interface Drawing {
  readonly picture: Picture | undefined;
  /** What is drawn, or else what could not be. */
  readonly view: View | undefined;
  readonly isLayingOut: boolean;
  readonly problem: string | undefined;
  readonly layOutAgain: () => void;
}

/** The current view with places for its nodes. Edits and simulations keep the places; a new choice of view does not. */
export function usePicture(stage: RefObject<HTMLElement | null>): Drawing {
  const state = useWorkspace((workspace) => workspace.view);
  const [round, setRound] = useState(0);
  const answer = useQuery(
    useCallback(
      async (api) => {
        const choices = {
          ...state,
          pinned: undefined,
          folded: [...(state.folded ?? [])],
          opening: useEngine.getState().opening,
          round,
        };
        return { view: await api.view(state), choices: JSON.stringify(choices) };
      },
      [state, round],
    ),
  );
  const [drawn, setDrawn] = useState<{ picture?: Picture; problem?: string; answer?: typeof answer }>({});
  const last = useRef<{ picture: Picture; choices: string }>(null);

  useEffect(() => {
    if (!answer?.view) return;
    const { view, choices } = answer;
    const previous = last.current?.picture;
    // An edge on a loop has a label, which needs the room that only a fresh layout makes.
    const hasRoom = view.edges.every(
      ({ id, label, from, to }) =>
        !label ||
        from === to ||
        previous?.view.edges.some((edge) => edge.id === id && edge.label) ||
        previous?.layout.routes.has(id),
    );
    const extended =
      previous && last.current?.choices === choices && hasRoom ? extendLayout(previous.layout, view) : undefined;
    const screen = {
      width: stage.current?.clientWidth || innerWidth,
      height: stage.current?.clientHeight || innerHeight,
    };
    let isCurrent = true;
    Promise.resolve(extended ?? layOutView(view, screen)).then(
      (layout) => {
        if (!isCurrent) return;
        const picture = { view, layout, generation: (previous?.generation ?? 0) + (extended ? 0 : 1) };
        last.current = { picture, choices };
        setDrawn({ picture, answer });
      },
      (error: unknown) =>
        isCurrent && setDrawn({ answer, problem: error instanceof Error ? error.message : 'The layout failed.' }),
    );
    return () => void (isCurrent = false);
  }, [answer, stage]);

  const hasView = !!answer?.view;
  return {
    picture: hasView ? drawn.picture : undefined,
    view: hasView ? (drawn.picture?.view ?? drawn.answer?.view) : undefined,
    isLayingOut: hasView && drawn.answer !== answer,
    problem: hasView ? drawn.problem : undefined,
    layOutAgain: () => setRound(round + 1),
  };
}
