export { graphOfRoots, graphOfUnits, readsState, type RootGraph } from './root-graph.js';
export { NOWHERE, pathBetween, pathInWorkspace, type DiskPlace } from './place.js';
export { inputsOfRoot, sourceOfRoot, type RootSource } from './root-source.js';
export { surveyRoots, type Survey } from './survey.js';
