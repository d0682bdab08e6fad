// The public entry point `unknot/parser`. Whatever is exported here must keep working in later releases.
export { buildConfiguration, decodeText, InputError, parseCycleErrors, parseDot, parseHcl } from '../parser/index.js';
export type {
  Attribute,
  Block,
  Configuration,
  Diagnostic,
  Edge,
  Expression,
  Files,
  Graph,
  GraphNode,
  ParsedFile,
  Span,
} from '../parser/index.js';
