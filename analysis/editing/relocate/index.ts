export { relocateIntoRoot, type RootMove } from './into-root.js';
export { Immovable, type Handover, type Relocation } from './relocation.js';
export { SCRIPT_NAME, stateScript } from './script.js';
export { isManaged, unitOf } from './selection.js';
export { storedPathsIn } from './stored-paths.js';
