import { toDraftText, type CheckedSteps, type Workbench } from '../../analysis/workbench/index.js';

/** A place where a workbench is kept. Merely naming the storage throws when the browser blocks it. */
export interface Shelf {
  readonly storage: () => Storage;
  readonly key: string;
}

export const OWN_DRAFT: Shelf = { storage: () => localStorage, key: 'unknot:draft' };

/** Tells one visit or draft from another. It need not resist collisions. */
export function fingerprint(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return `${text.length}:${hash}`;
}

/** A link or a served folder never touches the reader's own draft. Edits to it are kept for this tab alone. */
export function shelfOfVisit(identity: string): Shelf {
  return { storage: () => sessionStorage, key: `unknot:visit:${fingerprint(identity)}` };
}

/** Characters. No browser stores more than about five million, and writing out far more would stall the typing. */
const MOST_STORED = 6_000_000;

function isSurelyTooBig({ files, past, future }: Workbench): boolean {
  const inHistory = [...past, ...future].flatMap((step) => step.files.edits.map(({ text }) => text));
  return [...files.values(), ...inHistory].reduce((sum, { length }) => sum + length, 0) > MOST_STORED;
}

export interface Stored {
  readonly text: string;
  /** Whether all of the history fitted. */
  readonly isWhole: boolean;
}

const checkedSteps: CheckedSteps = new WeakSet();

/** Gives up the oldest steps of the history until the rest fits. Throws when not even the files do. */
export function store(shelf: Shelf, bench: Workbench): Stored {
  for (let kept = bench; ;) {
    try {
      if (isSurelyTooBig(kept)) throw new RangeError('The draft is too big to store.');
      const text = toDraftText(kept, checkedSteps);
      shelf.storage().setItem(shelf.key, text);
      return { text, isWhole: kept === bench };
    } catch (error) {
      if (!kept.past.length && !kept.future.length) throw error;
      kept = { ...kept, past: kept.past.slice(Math.ceil(kept.past.length / 2)), future: [] };
    }
  }
}
