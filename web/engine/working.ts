import { useWorkspace, type Notice } from '../workspace/index.js';
import { useEngine } from './state.js';

export type Outcome<T> = { readonly answer: T } | { readonly failure: Notice };

/** An error's class does not survive the way from the worker, but its name does. */
function reasonFor(name: string, error: unknown): string {
  const isForUser = error instanceof Error && error.name === 'InputError';
  return isForUser ? error.message : `${name} did not finish. Your text is as it was.`;
}

/** Waits for long work of the worker's, and drops it if the workspace changes first. Undefined while other work runs. */
export async function workOut<T>(name: string, work: () => Promise<T | undefined>): Promise<Outcome<T> | undefined> {
  if (useEngine.getState().fixing) return undefined;
  useEngine.setState({ fixing: {} });
  const { revision } = useWorkspace.getState();
  let stops: (() => void)[] = [];
  const overtaken = new Promise<undefined>((resolve) => {
    stops = [
      useWorkspace.subscribe((state) => state.revision === revision || resolve(undefined)),
      // A worker that is replaced never answers, and the new one begins with an update.
      useEngine.subscribe(({ isBusy }, before) => isBusy && !before.isBusy && resolve(undefined)),
    ];
  });
  try {
    const answer = await Promise.race([work(), overtaken]);
    const dropped = `${name} was dropped, because the source or a choice changed while it ran. Press it again.`;
    return answer === undefined ? { failure: { tone: 'plain', text: dropped } } : { answer };
  } catch (error) {
    return { failure: { tone: 'bad', text: reasonFor(name, error) } };
  } finally {
    for (const stop of stops) stop();
    useEngine.setState({ fixing: undefined });
  }
}
