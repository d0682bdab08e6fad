export { graphOfRoots, prepareRoots, type RootGraph } from './root-graph.js';
export { inputsOfRoot, sourceOfRoot, type RootSource } from './root-source.js';
export { surveyRoots, type Survey } from './survey.js';
export type { DiskPlace } from './terragrunt/index.js';
