export type * from './syntax.js';
export { parseHcl } from './body.js';
export { asReference, parseExpression, parseTemplateText } from './fragments.js';
export { parseHclJson, type JsonSchema } from './json.js';
export { isIdentifier, tokenize, tokensIn, type Token, type TokenKind } from './lexer.js';
export { ancestry, childrenOf, loopBody, stepKey, visitExpressions, visitReferences } from './walk.js';
