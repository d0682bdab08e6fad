import { wrap, type Remote } from 'comlink';

export interface Supervised<Api> {
  /**
   * The worker, replaced first if it stays busy or silent past `patience`. `isNew` once for each new worker. One that
   * should be idle is handed over at once, and its silence then counts as a crash.
   */
  readonly ready: (shouldBeIdle?: boolean) => Promise<{ api: Remote<Api>; isNew: boolean }>;
  readonly stop: () => void;
}

/** A worker cannot be interrupted, so cancelling its work and recovering from its crash are the same: start another. */
export function supervise<Api extends { ping: () => void }>(
  spawn: () => Worker,
  patience: number,
  onCrash: () => void,
): Supervised<Api> {
  let current: { worker: Worker; api: Remote<Api>; hasAnswered: boolean } | undefined;
  const stop = (): void => {
    current?.worker.terminate();
    current = undefined;
  };
  const crash = (worker: Worker): void => {
    if (current?.worker !== worker) return;
    stop();
    onCrash();
  };
  const ready: Supervised<Api>['ready'] = async (shouldBeIdle) => {
    if (!current) {
      const worker = spawn();
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        crash(worker);
      });
      current = { worker, api: wrap<Api>(worker), hasAnswered: false };
      return { api: current.api, isNew: true };
    }
    const asked = current;
    const answer = (asked.api.ping as () => Promise<void>)().then(() => (asked.hasAnswered = true));
    // A worker that is still loading gets longer, or a slow network would restart it for ever.
    const timeout = new Promise<false>((resolve) =>
      setTimeout(() => resolve(false), asked.hasAnswered ? patience : patience + 3000),
    );
    const isAlive = Promise.race([answer, timeout]);
    if (shouldBeIdle) {
      void isAlive.then((alive) => alive || crash(asked.worker));
      return { api: asked.api, isNew: false };
    }
    if ((await isAlive) && current === asked) return { api: asked.api, isNew: false };
    if (current === asked) stop();
    return ready();
  };
  return { ready, stop };
}
