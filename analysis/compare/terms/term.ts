import type { Declaration, Declared, For, Primitive, Scope } from '../../../parser/index.js';
import type { Run } from '../../predict/index.js';

/** One root module of one revision. */
export interface Side {
  readonly run: Run;
  /** The root variables that another root's outputs set, each with that value. */
  readonly handedIn: ReadonlyMap<string, () => Term>;
  /** The object that takes the place of a lookup, if one does. */
  readonly standInFor?: (frame: Frame, lookup: Declaration) => Named | undefined;
  /** For a block that gets new keys, what it went through before. Its instances are compared under those keys. */
  readonly oldRepetition?: (frame: Frame, block: Declaration) => Term | undefined;
  /** The block whose instances a local value holds under those keys. */
  readonly viewed?: (frame: Frame, local: Declaration) => Declaration | undefined;
  /** A block's id in the new revision, where this is the old one and ids differ. */
  readonly newId?: ((id: string) => string) | undefined;
  /** Given where no conversion may be overlooked: the name of a call that does what a module variable's type does, if anything. */
  readonly conversionBy?: ((variable: Declared) => string | undefined) | undefined;
}

/** One instance of a module, whose key may be a symbol. */
export interface Frame {
  readonly side: Side;
  readonly scope: Scope;
  readonly call: Instance | undefined;
  readonly definitions: Map<Declaration, Term>;
  readonly children: Map<Declaration, Map<Term | undefined, Frame>>;
}

export interface Step {
  readonly key: Term;
  /** Under `try` or `can`, where it matters whether the step fails. */
  readonly isCaught: boolean;
}

/** A declaration, before its definition is looked up. */
export interface Named {
  readonly kind: 'named';
  readonly frame: Frame;
  readonly declaration: Declaration;
}

/** One instance of a resource, a data source or a module call. */
export interface Instance {
  readonly kind: 'instance';
  readonly frame: Frame;
  readonly declaration: Declaration;
  readonly key: Term | undefined;
}

export interface Pass {
  readonly key: Term;
  readonly value: Term;
  readonly condition: Term;
}

export interface Loop {
  readonly kind: 'loop';
  readonly shape: For['shape'];
  readonly source: Term;
  readonly pass: (key: Term) => Pass;
}

export interface Choice {
  readonly kind: 'choice';
  readonly test: Term;
  readonly whenTrue: Term;
  readonly whenFalse: Term;
}

/** What an expression means for every value of the variables. */
export type Term =
  | { readonly kind: 'constant'; readonly value: Primitive }
  /** Any value, the same wherever the name is. With `among`, it is one of those keys. */
  | { readonly kind: 'symbol'; readonly name: string; readonly among?: Term; readonly variable?: Declaration }
  | { readonly kind: 'tuple'; readonly items: readonly Term[] }
  | { readonly kind: 'object'; readonly fields: ReadonlyMap<string, Term> }
  /** A function, an operator or a template. */
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Term[] }
  | { readonly kind: 'member'; readonly source: Term; readonly step: Step }
  /** The keys of a collection, and what a loop over it sees at one of them. */
  | { readonly kind: 'keys'; readonly source: Term }
  | { readonly kind: 'item'; readonly source: Term; readonly key: Term }
  /** A list or a map with one member for each of `keys`. */
  | { readonly kind: 'keyed'; readonly form: 'list' | 'map'; readonly keys: Term; readonly at: (key: Term) => Term }
  /** `value` if the step's key is among `keys`, and else an error. */
  | { readonly kind: 'provided'; readonly keys: Term; readonly step: Step; readonly value: Term }
  | { readonly kind: 'sensitive'; readonly value: Term }
  | { readonly kind: 'converted'; readonly type: Term; readonly value: Term }
  | { readonly kind: 'failure'; readonly isCaught: boolean }
  | Named
  | Instance
  | Loop
  | Choice;

export const TRUE: Term = { kind: 'constant', value: true };
export const NULL: Term = { kind: 'constant', value: null };

/** The name of a call that joins strings. No function has it. */
export const TEMPLATE = '${}';

/** The name of a call that gives a path, its first argument, as seen from the folder that is its second. */
export const FROM_FOLDER = './';

/** The name of a call that gives the set of its arguments. */
export const IN_ANY_ORDER = '<in any order>';

/** The name of a call that gives the key under which a collection holds its argument. */
export const PLACE_OF = '<place of>';

export const constant = (value: Primitive): Term => ({ kind: 'constant', value });
export const call = (name: string, ...args: readonly Term[]): Term => ({ kind: 'call', name, args });
export const keysOf = (source: Term): Term => ({ kind: 'keys', source });
export const item = (source: Term, key: Term): Term => ({ kind: 'item', source, key });

export function member(source: Term, key: string): Term {
  return { kind: 'member', source, step: { key: constant(key), isCaught: false } };
}

export function mapFields(fields: ReadonlyMap<string, Term>, change: (field: Term) => Term): Term {
  return { kind: 'object', fields: new Map([...fields].map(([name, field]) => [name, change(field)])) };
}

export const idOf = ({ frame, declaration }: Named | Instance): string => frame.scope.prefix + declaration.address;

export const ANY_KEY: Term = { kind: 'symbol', name: '' };

export const keysDownTo = ({ call }: Frame): (Term | undefined)[] =>
  call ? [...keysDownTo(call.frame), call.key] : [];
