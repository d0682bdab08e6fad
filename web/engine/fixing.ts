import { proxy } from 'comlink';
import { SAFETY_MEANINGS, type FixReport } from '../../analysis/index.js';
import type { Offer, OfferOfAll } from '../../analysis/workbench/index.js';
import { cutAsWhatIf, notify, simulate, useWorkspace, type Notice } from '../workspace/index.js';
import { ask } from './client.js';
import { currentOpening } from './opening.js';
import { useEngine } from './state.js';
import { workOut } from './working.js';

const MOST_NAMED = 2;

const DOES_NOT_APPLY = 'On a closer look that fix does not apply: it would break something or tie a new knot.';
const NOTHING_RESOLVES = 'No sequence of fixes resolves a cycle here. Each cycle says what is left to decide.';

/** Waits for steps from the worker and simulates them, unless the workspace changes first. */
async function simulateWhenReady<T extends Offer>(
  name: string,
  work: () => Promise<T | undefined>,
  noticeOf: (offer: T) => Notice | undefined,
): Promise<void> {
  const outcome = await workOut(name, work);
  if (!outcome) return;
  if ('failure' in outcome) return notify('fixing', outcome.failure);
  simulate(outcome.answer);
  notify('fixing', noticeOf(outcome.answer));
}

export async function simulateFix({ id, title, kind, cut, runs, costs }: FixReport): Promise<void> {
  const { revision } = useWorkspace.getState();
  if (runs) return simulate({ revision, steps: [{ title, edits: [], cuts: [], run: 0, consequences: { costs } }] });
  if (kind === 'manual') return cutAsWhatIf(title, cut);
  await simulateWhenReady(
    'Simulate',
    () => ask(async (api) => (kind === 'add-moved' ? api.offerBranchFix(currentOpening(), id) : api.offerFix(id))),
    ({ steps }) => (steps.length ? undefined : { tone: 'caution', text: DOES_NOT_APPLY }),
  );
}

function aboutWhatIsLeft({ steps, left }: OfferOfAll): Notice | undefined {
  if (!left.length) return steps.length ? undefined : { tone: 'caution', text: NOTHING_RESOLVES };
  const named = left.slice(0, MOST_NAMED).map(({ title, safety }) => `“${title}”, which ${SAFETY_MEANINGS[safety]}`);
  const more = left.length > MOST_NAMED ? `; and ${left.length - MOST_NAMED} more` : '';
  return {
    tone: 'caution',
    text: `Fix all keeps to safe fixes, and left ${named.join('; ')}${more}.`,
    actions: [
      { label: left.length > 1 ? 'Simulate these too' : 'Simulate it too', run: () => void simulateFixAll(true) },
    ],
  };
}

export async function simulateFixAll(unsafe = false): Promise<void> {
  const onProgress = proxy((cyclesLeft: number): void => {
    if (useEngine.getState().fixing) useEngine.setState({ fixing: { cyclesLeft } });
  });
  await simulateWhenReady('Fix all', () => ask(async (api) => api.offerAll(unsafe, onProgress)), aboutWhatIsLeft);
}
