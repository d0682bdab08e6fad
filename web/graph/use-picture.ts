import { useCallback, useEffect, useMemo, useRef, useState, type RefObject } from 'react';
import type { View, Views } from '../../analysis/index.js';
import { useEngine, useQuery } from '../engine/index.js';
import { useWorkspace } from '../workspace/index.js';
import { STAGE_PADDING } from './camera.js';
import { layOutView, type Layout, type Shape, type Size } from './layout/index.js';

export interface Picture {
  readonly views: Views;
  readonly layout: Layout;
  /** Differs whenever the user asks for something else, and stays through edits. */
  readonly question: string;
  /** Whether it shows what was last asked for. */
  readonly isCurrent: boolean;
}

interface Drawing {
  readonly picture: Picture | undefined;
  /** What is drawn, or else what could not be. */
  readonly view: View | undefined;
  readonly isLayingOut: boolean;
  readonly problem: string | undefined;
  readonly layOutAgain: () => void;
}

/** The stage's area, in square pixels, that a readable box takes with its share of the edges. */
const AREA_PER_BOX = 15_000;
const ROOM = { least: 12, most: 30 };
/** What the bars around the stage take, for a stage that a phone has not shown yet. */
const BARS = 240;
const RESIZE_PAUSE = 250;

function screenOf(stage: HTMLElement | null): Size {
  const margin = 2 * STAGE_PADDING;
  return {
    width: (stage?.clientWidth || innerWidth) - margin,
    height: (stage?.clientHeight || innerHeight - BARS) - margin,
  };
}

/** Counts the times that the stage has come to rest at a clearly different width. */
function useResizes(stage: RefObject<HTMLElement | null>): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    let { width } = screenOf(stage.current);
    let timer: ReturnType<typeof setTimeout>;
    const settle = (): void => {
      if (Math.abs(screenOf(stage.current).width - width) < width / 10) return;
      ({ width } = screenOf(stage.current));
      setCount((before) => before + 1);
    };
    const resizing = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(settle, RESIZE_PAUSE);
    });
    if (stage.current) resizing.observe(stage.current);
    return () => resizing.disconnect();
  }, [stage]);
  return count;
}

/** The current view with places for its nodes. Both sides of a simulation share one layout. */
export function usePicture(stage: RefObject<HTMLElement | null>): Drawing {
  const state = useWorkspace((workspace) => workspace.view);
  const [retries, setRetries] = useState(0);
  const round = retries + useResizes(stage);
  const answer = useQuery(
    useCallback(
      async (api) => {
        const { width, height } = screenOf(stage.current);
        const room = Math.max(ROOM.least, Math.min(ROOM.most, Math.round((width * height) / AREA_PER_BOX)));
        const views = await api.views({ ...state, room });
        const { opening, result } = useEngine.getState();
        const steps = result.kind === 'diagnosed' ? result.simulation?.steps.length : 0;
        const asked = { ...state, pinned: undefined, chosenEdge: undefined, folded: [...(state.folded ?? [])] };
        return { views, state, question: JSON.stringify([asked, views?.changes.title, opening, steps, round]) };
      },
      [state, round, stage],
    ),
  );
  const [drawn, setDrawn] = useState<{ layout?: Layout; problem?: string; answer?: typeof answer }>({});
  const last = useRef<{ question?: string; shape?: Shape | undefined }>({});

  useEffect(() => {
    if (!answer?.views) return;
    const {
      views: { changes, before, after },
      question,
    } = answer;
    const noted = [changes, before, after]
      .flatMap((view) => view?.nodes ?? [])
      .flatMap(({ id, state: noteOf }) => (noteOf ? [id] : []));
    const shape = last.current.question === question ? last.current.shape : undefined;
    let isCurrent = true;
    layOutView({ view: changes, noted, screen: screenOf(stage.current), shape }).then(
      (layout) => {
        if (!isCurrent) return;
        last.current = { question, shape: layout.shape };
        setDrawn({ layout, answer });
      },
      (error: unknown) =>
        isCurrent && setDrawn({ answer, problem: error instanceof Error ? error.message : 'The layout failed.' }),
    );
    return () => void (isCurrent = false);
  }, [answer, stage]);

  const hasView = !!answer?.views;
  const picture = useMemo(() => {
    const { layout, answer: shown } = drawn;
    return (
      layout &&
      shown?.views && { views: shown.views, layout, question: shown.question, isCurrent: shown.state === state }
    );
  }, [drawn, state]);
  return {
    picture: hasView ? picture : undefined,
    view: hasView ? drawn.answer?.views?.changes : undefined,
    isLayingOut: hasView && drawn.answer !== answer,
    problem: hasView ? drawn.problem : undefined,
    layOutAgain: () => setRetries(retries + 1),
  };
}
