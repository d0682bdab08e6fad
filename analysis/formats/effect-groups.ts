import { addToGroup } from '../../parser/index.js';
import type { ImpactReport } from '../diagnosis/index.js';

type Effect = ImpactReport['effects'][number];

/** Gravest first. A change is called an update only where it surely replaces nothing. */
const KINDS = [
  ['replaced', 'replaced', 'bad'],
  ['goes-with-container', 'goes with its container', 'bad'],
  ['changed', 'changes, and may be replaced', 'caution'],
  ['updated', 'updated in place', 'caution'],
  ['deferred', 'read deferred', 'caution'],
  ['may-change', 'may change', 'plain'],
  ['ignored', 'stopped', 'good'],
  ['waits', 'only waits', 'plain'],
] as const;

export interface EffectGroup {
  readonly label: string;
  readonly tone: 'bad' | 'caution' | 'good' | 'plain';
  /** Set where nothing happens to them. */
  readonly isFolded: boolean;
  readonly effects: readonly Effect[];
  /** The same effects, with those together that have one explanation. */
  readonly reasons: readonly { readonly explanation: string; readonly effects: readonly Effect[] }[];
}

const kindOf = ({ effect, inPlace }: Effect): string => (effect === 'changed' && inPlace ? 'updated' : effect);

function reasonsOf(effects: readonly Effect[]): EffectGroup['reasons'] {
  const byExplanation = new Map<string, Effect[]>();
  for (const effect of effects) addToGroup(byExplanation, effect.explanation, effect);
  return [...byExplanation].map(([explanation, alike]) => ({ explanation, effects: alike }));
}

/** An impact's effects as the page, the command and Markdown list them. */
export function effectGroups(all: readonly Effect[]): EffectGroup[] {
  return KINDS.flatMap(([kind, label, tone]) => {
    const effects = all.filter((effect) => kindOf(effect) === kind);
    return effects.length ? [{ label, tone, isFolded: kind === 'waits', effects, reasons: reasonsOf(effects) }] : [];
  });
}
