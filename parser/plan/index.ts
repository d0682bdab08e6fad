export type { PlanGap, PlanLink, PlannedAction, PlannedChange, PlanOutline, PlanProgram } from './model.js';
export { DEFAULT_WORKSPACE } from './model.js';
export { OUTLINE_FILE, parseOutline, printOutline } from './outline.js';
export { readPlanFile } from './read-file.js';
export { readPlanJson } from './read-json.js';
export { goesPastNames } from './member-reads.js';
