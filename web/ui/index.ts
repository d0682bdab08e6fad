export { Boundary } from './Boundary.js';
export { Capped } from './Capped.js';
export { CopyButton } from './CopyButton.js';
export { Dialog } from './Dialog.js';
export { download } from './download.js';
export { Menu } from './Menu.js';
export { once } from './once.js';
export { Prose } from './Prose.js';
