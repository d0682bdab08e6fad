import { useCallback, useEffect, useMemo, useRef, useState, type RefObject } from 'react';
import type { View, ViewRequest, Views } from '../../analysis/index.js';
import { isAnswer, labelOnScreen, type Layout } from '../../picture/index.js';
import { useEngine, useQuery } from '../engine/index.js';
import { useWorkspace } from '../workspace/index.js';
import { draw, viewsWhile, type Drawing } from './drawing.js';
import { screenOn, useResizes } from './stage-size.js';
import { useRefined } from './use-refined.js';

export interface Picture {
  readonly views: Views;
  readonly layout: Layout;
  /** Differs whenever the user asks for something else, and stays through edits. */
  readonly question: string;
  /** Whether it shows what was last asked for. */
  readonly isCurrent: boolean;
  /** Whether a new layout would be better, and was held back so that nothing jumps. */
  readonly isUntidy: boolean;
  /** Whether its labels cannot be read while all of it is on screen. */
  readonly isTiny: boolean;
}

interface Progress {
  readonly picture: Picture | undefined;
  /** What is drawn, or else what could not be. */
  readonly view: View | undefined;
  readonly isLayingOut: boolean;
  readonly problem: string | undefined;
  readonly layOutAgain: () => void;
}

type Outcome = { readonly drawing: Drawing } | { readonly problem: string; readonly view: View | undefined };

const TINY_LABEL = 5;

function occasionOf(round: number, isBeforeMoves: boolean): string {
  const { opening, result } = useEngine.getState();
  return [opening, result.kind === 'diagnosed' ? result.simulation?.steps.length : 0, round, isBeforeMoves].join();
}

/** The current view with places for its nodes. Both sides of a simulation share one layout. */
export function usePicture(stage: RefObject<HTMLElement | null>): Progress {
  const state = useWorkspace((workspace) => workspace.view);
  const isBeforeMoves = useWorkspace(
    ({ side, simulation }) => side === 'before' && simulation.some(({ move }) => move),
  );
  const [retries, setRetries] = useState(0);
  const [isLayingOut, setLayingOut] = useState(false);
  const round = retries + useResizes(stage);
  const onScreen = useRef<Drawing>(undefined);
  const lastBegun = useRef(0);
  const outcome = useQuery(
    useCallback(
      async (api): Promise<Outcome> => {
        const own = ++lastBegun.current;
        let view: View | undefined;
        const source = async (request: ViewRequest): Promise<Views | undefined> => {
          const views = await (isBeforeMoves ? api.viewBeforeMoves(request) : api.views(request));
          view = views?.changes;
          return views;
        };
        const order = { state, screen: screenOn(stage.current), occasion: occasionOf(round, isBeforeMoves) };
        setLayingOut(true);
        try {
          return {
            drawing: await draw(
              order,
              onScreen.current,
              viewsWhile(() => own === lastBegun.current, source),
            ),
          };
        } catch (error) {
          return { problem: error instanceof Error ? error.message : 'The layout failed.', view };
        } finally {
          if (own === lastBegun.current) setLayingOut(false);
        }
      },
      [state, round, isBeforeMoves, stage],
    ),
  );
  const failure = outcome && 'problem' in outcome ? outcome : undefined;
  const { shown, isHeldBack } = useRefined(outcome && 'drawing' in outcome ? outcome.drawing : undefined, stage);
  useEffect(() => void (onScreen.current = shown), [shown]);

  const picture = useMemo((): Picture | undefined => {
    if (!shown) return undefined;
    const { views, layout, question, order, isPatched } = shown;
    const isTiny = !isAnswer(views.changes) && labelOnScreen(layout, order.screen) < TINY_LABEL;
    return { views, layout, question, isCurrent: order.state === state, isUntidy: isPatched || isHeldBack, isTiny };
  }, [shown, state, isHeldBack]);
  return {
    picture,
    view: shown?.views.changes ?? failure?.view,
    isLayingOut,
    problem: failure?.problem,
    layOutAgain: () => setRetries(retries + 1),
  };
}
