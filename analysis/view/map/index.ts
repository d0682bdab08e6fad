export { newArrangement } from './arrange.js';
export { mapOf } from './build.js';
export { CHARACTER_WIDTH, MAP_FONT } from './captions.js';
export type { GraphMap, MapBundle, MapEdge, MapFrame, MapNode, Rect, Refusal, Side, Size } from './map.js';
export { membersOf, type Members } from './members.js';
