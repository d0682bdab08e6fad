import type { Diagnostic, Range, Span } from '../source/index.js';

export type Primitive = string | number | boolean | null;

export interface Literal extends Range {
  readonly kind: 'literal';
  readonly value: Primitive;
}

/** A string with interpolations. `%{ if }` becomes a conditional, and `%{ for }` a `for` of shape `text`. */
export interface Template extends Range {
  readonly kind: 'template';
  readonly parts: readonly Expression[];
}

export type Step = Range &
  (
    | { readonly kind: 'attribute'; readonly name: string }
    | { readonly kind: 'index'; readonly key: Expression; readonly dotted: boolean }
    /** `[*]` applies all later steps to each element; the dotted `.*` only the dotted ones. */
    | { readonly kind: 'splat'; readonly dotted: boolean }
  );

/** A root name and the steps after it, as in `aws_instance.web[0].id`. */
export interface NameReference extends Range {
  readonly kind: 'reference';
  readonly root: string;
  readonly steps: readonly Step[];
}

/** Steps applied to something other than a name. */
export interface Access extends Range {
  readonly kind: 'access';
  readonly source: Expression;
  readonly steps: readonly Step[];
}

export interface Call extends Range {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly expandsLast: boolean;
}

export interface Tuple extends Range {
  readonly kind: 'tuple';
  readonly items: readonly Expression[];
}

/** A bare key is a string literal. */
export interface ObjectItem {
  readonly key: Expression;
  readonly value: Expression;
}

export interface ObjectLiteral extends Range {
  readonly kind: 'object';
  readonly items: readonly ObjectItem[];
}

export interface For extends Range {
  readonly kind: 'for';
  readonly shape: 'tuple' | 'object' | 'grouped' | 'text';
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
  readonly key: Expression | undefined;
  readonly value: Expression;
  readonly condition: Expression | undefined;
}

export interface Conditional extends Range {
  readonly kind: 'conditional';
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

/** Operators of one precedence, kept flat so that a long sum is not a deep tree. */
export interface Operation extends Range {
  readonly kind: 'operation';
  readonly first: Expression;
  readonly rest: readonly { readonly operator: BinaryOperator; readonly operand: Expression }[];
}

export interface Unary extends Range {
  readonly kind: 'unary';
  readonly operator: '!' | '-';
  readonly operand: Expression;
}

export interface Parentheses extends Range {
  readonly kind: 'parentheses';
  readonly inner: Expression;
}

export type Expression =
  | Literal
  | Template
  | NameReference
  | Access
  | Call
  | Tuple
  | ObjectLiteral
  | For
  | Conditional
  | Operation
  | Unary
  | Parentheses;

export interface Attribute extends Span {
  readonly name: string;
  readonly value: Expression;
}

export interface Body {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
}

export interface Block extends Span, Body {
  readonly type: string;
  readonly labels: readonly string[];
  /** The offset just after the opening brace. */
  readonly bodyStart: number;
}

export interface ParsedFile extends Body {
  /** Every function call in it. */
  readonly calls: readonly Call[];
  readonly diagnostics: readonly Diagnostic[];
}
