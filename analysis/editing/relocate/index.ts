export { outputsTaken, stateIntake, variableIntakes, type ExistingRoot, type Intake } from './existing-root/index.js';
export { relocateIntoRoot } from './into-root.js';
export { secondGoesFirst, type RootMove } from './root-move.js';
export { checkNoStoredPath, tieToFolder } from './same-meaning.js';
export { Immovable, refuse, type Handover, type Relocation } from './relocation.js';
export { isScriptPath, SCRIPT_NAME, scriptNameOf, sharedValuesFile, stateScript } from './script.js';
export {
  callsUnseen,
  closureOf,
  providersOf,
  isManaged,
  lineOf,
  namedBySettings,
  referencesOfUnit,
  unitOf,
  usesOfUnits,
} from './selection.js';
export { declarationsIn, storedPathsIn } from './stored-paths.js';
export { addMovedBlocks, fileForMoves, movedBlock, recordMoves } from './moved-blocks.js';
export { relocateAcrossModules, type Home, type ModuleMove, type Surroundings } from './modules/index.js';
export { recordEnds, type RecordEnd } from './record-ends.js';
export type { Shape } from './shape.js';
export { shapeOfArgument, type Place as ShapePlace } from './shapes-in-source.js';
export { readsPath } from './paths.js';
export type { AddressMove } from './earlier-records.js';
