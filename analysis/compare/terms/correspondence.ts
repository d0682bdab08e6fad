// What a proof may take for granted about the old and the new revision.
import { attributePathOf } from './read-back.js';
import type { Named, Term } from './term.js';

/** What the two sides may be taken to share. */
export interface Correspondence {
  /** Whether a name means the same in both, so that it need not be looked up. */
  readonly isUntouched: (current: Named) => boolean;
  /** An object's id in the new revision. */
  readonly renamed: (id: string) => string;
  /** What the new revision gets in another way: `ADDRESS.attribute`, a function's name, or an undeclared address. */
  readonly isRebuilt: (name: string) => boolean;
  /** The attributes that are never null or empty. Only where this is given are tests taken apart. */
  readonly isSet?: ((name: string) => boolean) | undefined;
  /** Shared by all the questions of one comparison. */
  readonly effort: { hasGivenUp: boolean };
}

export function isRebuilt(correspondence: Correspondence, term: Term): boolean {
  if (term.kind === 'symbol' || term.kind === 'call') return correspondence.isRebuilt(term.name);
  const path = attributePathOf(term);
  if (path?.names[0]) return correspondence.isRebuilt(`${path.instance.declaration.address}.${path.names[0]}`);
  return term.kind === 'member' && term.source.kind !== 'call' && isRebuilt(correspondence, term.source);
}
