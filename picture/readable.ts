import type { View } from '../analysis/index.js';
import type { Size } from './geometry.js';
import { FONT } from './text.js';

/** The smallest label, in pixels: one that reads with ease, and the least at which an answer is ever drawn. */
export const LABEL = { easy: 10, least: 9 };

export const STAGE_PADDING = 12;
/** What the page's bars take of the window's height, with a notice and a legend of two lines. */
const BARS = 216;
/** The Graph pane's usual share of the window's width. */
const GRAPH_SHARE = 0.5186;

/**
 * What a picture is laid out for, on a stage in a window. It leaves room for bars that may come later, so the picture
 * is the same with and without them.
 */
export function screenOf(stage: Size, windowHeight: number): Size {
  const height = Math.min(stage.height, windowHeight - BARS);
  return { width: stage.width - 2 * STAGE_PADDING, height: Math.max(height, stage.height / 2) - 2 * STAGE_PADDING };
}

/** That of a window of 1440 by 900, for a picture that is not drawn in one. */
export const USUAL_SCREEN = screenOf({ width: Math.round(1440 * GRAPH_SHARE), height: 900 }, 900);

/** The smallest label when all of a picture is on screen, and it is not enlarged. */
export const labelOnScreen = (picture: Size, screen: Size): number =>
  FONT.detail * Math.min(1, screen.width / picture.width, screen.height / picture.height);

/** Whether a view answers a question, and is not just the graph. */
export const isAnswer = ({ excerpt }: View): boolean => excerpt !== 'whole';

/** An overview can be folded further at little cost. A picture of single objects is worth smaller labels. */
export const wantedLabel = ({ nodes }: View): number => (nodes.some(({ fold }) => fold) ? LABEL.easy : LABEL.least);
