import { proxy } from 'comlink';
import type { FixReport } from '../../analysis/index.js';
import type { Offer } from '../../analysis/workbench/index.js';
import { cutAsWhatIf, notify, simulate, useWorkspace } from '../workspace/index.js';
import { ask, useEngine } from './client.js';

const DOES_NOT_APPLY = 'On a closer look that fix does not apply: it would break something or tie a new knot.';

/** Waits for steps from the worker and simulates them, unless the workspace changes first. */
async function simulateWhenReady(name: string, work: () => Promise<Offer>): Promise<void> {
  if (useEngine.getState().fixing) return;
  useEngine.setState({ fixing: {} });
  const { revision } = useWorkspace.getState();
  let stopWatching = (): void => undefined;
  const overtaken = new Promise<undefined>((resolve) => {
    stopWatching = useWorkspace.subscribe((state) => state.revision === revision || resolve(undefined));
  });
  try {
    const offer = await Promise.race([work(), overtaken]);
    if (!offer)
      notify('input', {
        tone: 'plain',
        text: `${name} was dropped, because the source or a choice changed while it ran. Press it again.`,
      });
    else if (offer.steps.length) simulate(offer);
    else notify('input', { tone: 'caution', text: DOES_NOT_APPLY });
  } catch {
    notify('input', { tone: 'bad', text: `${name} did not finish. Your text is as it was.` });
  } finally {
    stopWatching();
    useEngine.setState({ fixing: undefined });
  }
}

export async function simulateFix({ id, title, kind, cut, runs, costs }: FixReport): Promise<void> {
  const { revision } = useWorkspace.getState();
  if (runs) return simulate({ revision, steps: [{ title, edits: [], cuts: [], run: 0, consequences: { costs } }] });
  if (kind === 'manual') return cutAsWhatIf(title, cut);
  await simulateWhenReady('Simulate', () => ask((api) => api.offerFix(id)));
}

export async function simulateFixAll(): Promise<void> {
  const onProgress = proxy((cyclesLeft: number): void => {
    if (useEngine.getState().fixing) useEngine.setState({ fixing: { cyclesLeft } });
  });
  await simulateWhenReady('Fix all', () => ask((api) => api.offerAll(onProgress)));
}
