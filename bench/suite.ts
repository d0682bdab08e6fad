import type { Inputs } from './inputs.js';

/** One figure against another or, with no `under`, by itself. */
export interface Row {
  readonly over: string;
  readonly under?: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

export interface Suite {
  readonly rows: readonly Row[];
  /** Writes the suite's inputs, and returns what one round does. */
  readonly prepare: (inputs: Inputs, scratch: string) => () => void | Promise<void>;
}

/** Ten times the input may cost twelve times as much. */
export const growth = (large: string, small: string): Row[] =>
  ['ms', 'MB'].map((unit) => ({ over: `${large}, ${unit}`, under: `${small}, ${unit}`, atMost: 12 }));
