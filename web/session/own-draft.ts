// The user's own draft is in two places: without its variable files in lasting storage, and whole in this tab's.
import { withoutVariableFiles, type Workbench } from '../../analysis/workbench/index.js';
import { fingerprint, OWN_DRAFT, store, type Shelf, type Stored } from './shelf.js';

/** This tab's text, where the lasting draft lacks its variable files or belongs to another tab. */
const TAB_COPY: Shelf = { storage: () => sessionStorage, key: 'unknot:set-aside' };
/** The fingerprint of the lasting draft that was stored together with the copy. */
const COPY_OF = 'unknot:set-aside:of';

export function readTabCopy(): string | null {
  return TAB_COPY.storage().getItem(TAB_COPY.key);
}

export function isTabCopyOf(lasting: string): boolean {
  return TAB_COPY.storage().getItem(COPY_OF) === fingerprint(lasting);
}

export function dropTabCopy(): void {
  for (const key of [TAB_COPY.key, COPY_OF]) TAB_COPY.storage().removeItem(key);
}

/** Keeps the workbench for this tab alone, and leaves the lasting draft to the other tab. */
export function setAside(bench: Workbench): void {
  store(TAB_COPY, bench);
  TAB_COPY.storage().removeItem(COPY_OF);
}

/** The copy comes first, so that a full storage never leaves the variable files of an older draft in neither place. */
export function storeOwnDraft(bench: Workbench): Stored {
  const lasting = withoutVariableFiles(bench);
  const copy = lasting === bench ? undefined : store(TAB_COPY, bench);
  const { text, isWhole } = store(OWN_DRAFT, lasting);
  if (copy) TAB_COPY.storage().setItem(COPY_OF, fingerprint(text));
  else dropTabCopy();
  return { text, isWhole: copy?.isWhole ?? isWhole };
}
