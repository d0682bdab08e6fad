export { EXPORT_COLOURS, toDot, toSvg } from './dot.js';
export { simulationToMarkdown, toMarkdown } from './markdown.js';
export { toMermaid } from './mermaid.js';
export { toSarif } from './sarif.js';
export { impactNotes, splitCode, where } from './wording.js';
