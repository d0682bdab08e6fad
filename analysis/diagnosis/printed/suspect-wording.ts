import { codeSpan } from '../../../parser/index.js';
import { counted } from '../../editing/index.js';
import type { PlacedStep, Suspect, Trait } from '../../timeline/index.js';

const MOST_TRAITS_TOLD = 2;

const DONE = { create: 'created', update: 'updated', delete: 'destroyed', read: 'read' } as const;

/** Completes "Both …". Nearly everything shares a provider, so that is not told. */
function traitWords({ kind, label }: Trait): string[] {
  switch (kind) {
    case 'object':
    case 'value':
      return [`use ${codeSpan(label)}`];
    case 'text':
      return [`hold a word from the failed step’s ${codeSpan(label)}`];
    case 'name':
      return [`are named ${codeSpan(label)}`];
    case 'module':
      return [`are in ${codeSpan(label)}`];
    case 'service':
      return [`are of a type that starts with ${codeSpan(label)}`];
    case 'provider':
      return [];
  }
}

/** Which it is, when it ran, and what it shares with the failed step. */
export function sentenceOnSuspect(failed: PlacedStep, { instances, isMentioned, shared }: Suspect): string {
  const { step } = instances[0];
  const others = instances.length > 1 ? `, like ${counted(instances.length - 1, 'other instance')},` : '';
  const subject = codeSpan(step.address) + others;
  const state = step.began < failed.step.began ? 'still being' : 'not yet';
  const when = `was ${state} ${DONE[step.action]} when ${codeSpan(failed.step.address)} began`;
  const traits = shared.flatMap(traitWords).slice(0, MOST_TRAITS_TOLD);
  const sentences = [
    `${subject} ${when}${step.outcome === 'failed' ? ', and failed too' : ''}.`,
    isMentioned ? 'The error names it.' : '',
    traits.length ? `Both ${traits.join(', and ')}.` : '',
  ];
  return sentences.filter(Boolean).join(' ');
}
