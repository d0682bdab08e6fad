// What a list or a set of unknown values is made of.
import type { Notes } from './attributes.js';
import type { Input, Output, Passed } from './borders.js';

/** What a part's keys start with. */
export interface Names {
  readonly name: string;
  /** For where another part has the same name. */
  readonly otherName: string;
}

/** One member for each of a known collection's. */
export interface Loop extends Names {
  readonly kind: 'loop';
  readonly keyName: string;
  /** As in `for key, subnet in aws_subnet.private`. */
  readonly head: string;
  readonly collection: string;
  readonly value: string;
  readonly condition: string | undefined;
  /** For a loop that makes a list in each pass, which is then flattened. `value` is the inner loop's. */
  readonly inner?: {
    readonly head: string;
    readonly keyName: string;
    readonly condition: string | undefined;
    /** Neither loop's key is a position in a list. */
    readonly mayBothHoldSlash: boolean;
  };
}

export type Members =
  /** Known members, whose keys are made from themselves. `present` has those under the present variables. */
  | { readonly kind: 'known'; readonly code: string; readonly present: readonly string[] }
  | (Names & { readonly kind: 'one'; readonly code: string })
  | Loop
  | { readonly kind: 'union'; readonly parts: readonly Members[] }
  | { readonly kind: 'choice'; readonly condition: string; readonly whenTrue: Members; readonly whenFalse: Members }
  | { readonly kind: 'output'; readonly origin: Output; readonly inner: Members }
  /** `code` is what the module has for a call that passes nothing new. */
  | {
      readonly kind: 'input';
      readonly origin: Input;
      readonly code: string;
      readonly calls: readonly Passed<Members>[];
    };

export interface Reading extends Notes {
  readonly isFlattened: boolean;
  /** Every function on the way that drops members, in any part. */
  readonly allFilters: Set<string>;
  /** The code is a map, and its keys are the members. */
  readonly wantsKeys: boolean;
}

/** Whether any of the parts that make up the members, here or in another module, is such a one. */
export function hasPart(members: Members, test: (part: Members) => boolean): boolean {
  const has = (part: Members): boolean => hasPart(part, test);
  if (test(members)) return true;
  if (members.kind === 'union') return members.parts.some(has);
  if (members.kind === 'choice') return has(members.whenTrue) || has(members.whenFalse);
  if (members.kind === 'output') return has(members.inner);
  return members.kind === 'input' && members.calls.some(({ value }) => has(value));
}

export const ifClause = (condition: string | undefined): string => (condition ? ` if ${condition}` : '');
