/** What can go wrong for infrastructure that exists. */
export type Safety = 'safe' | 'needs-import' | 'unverified' | 'moves-state' | 'manual';

/** Each completes a sentence about a fix. */
export const SAFETY_MEANINGS: Readonly<Record<Safety, string>> = {
  safe: 'destroys and replaces nothing',
  'needs-import': 'needs an import of what exists',
  unverified: 'rests on a guess',
  'moves-state': 'makes a second state',
  manual: 'edits nothing',
};

/** Whether a plain `fix` and Fix all take it. */
export const appliesUnasked = (safety: Safety): boolean => safety === 'safe' || safety === 'needs-import';
