export { graphOfRoots, graphOfUnits, type RootGraph } from './root-graph.js';
export { NOWHERE, pathBetween, pathInWorkspace, type DiskPlace, type ProcessEnvironment } from './place.js';
export { sourceOfRoot, type RootSource } from './root-source.js';
export { readsState } from './states/index.js';
export { surveyRoots, type Survey } from './survey.js';
export type { Unit } from './terragrunt/index.js';
export { callsOfUnits } from './unit-calls.js';
export { hasUnseenFiles, templateGaps } from './unseen-files.js';
export { callsOutOfCopy, dataFilesOf } from './working-copy.js';
