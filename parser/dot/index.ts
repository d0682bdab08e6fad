export { DRAW_CYCLES_COMMAND, looksLikeDot, parseDot } from './read.js';
export type { DotGraph } from './read.js';
