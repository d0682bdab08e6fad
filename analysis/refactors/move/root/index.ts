export { checkOrigin, destinationOf } from './destination.js';
export { freeFolder } from './free-folder.js';
export { tiesOf, type Ties } from './layers.js';
export { MOST_VALUES, rootProposal } from './proposal.js';
export { relocateOneWay } from './relocate.js';
