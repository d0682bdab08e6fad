export { DRAW_CYCLES_COMMAND, loadGraphviz, looksLikeDot, parseDot } from './read.js';
export type { DotGraph } from './read.js';
