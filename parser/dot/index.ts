export { DRAW_CYCLES_COMMAND, loadGraphviz, looksLikeDot, parseDot, type DotGraph } from './read.js';
