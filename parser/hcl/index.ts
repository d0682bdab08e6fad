export type * from './syntax.js';
export { parseHcl } from './body.js';
export { asReference, parseExpression } from './fragments.js';
export { parseHclJson } from './json.js';
export type { JsonSchema } from './json.js';
export { isIdentifier, tokenize } from './lexer.js';
export type { Token, TokenKind } from './lexer.js';
export { ancestry, childrenOf, stepKey, visitExpressions, visitReferences } from './walk.js';
