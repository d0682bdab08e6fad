export { DRAW_CYCLES_COMMAND, looksLikeDot, parseDot, readDot, type DotGraph } from './read.js';
