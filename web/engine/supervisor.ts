import { wrap, type Remote } from 'comlink';

export interface Ready<Api> {
  readonly api: Remote<Api>;
  readonly isNew: boolean;
}

interface Running<Api> {
  readonly worker: Worker;
  readonly api: Remote<Api>;
  hasAnswered: boolean;
}

export interface Supervised<Api> {
  /** The worker, replaced first if it stays busy or silent past `patience`. `isNew` once for each new worker. */
  readonly ready: () => Promise<Ready<Api>>;
  /** The same without a wait, for a worker that should be idle. Its silence then counts as a crash. */
  readonly idle: () => Ready<Api>;
  readonly stop: () => void;
}

/** A worker cannot be interrupted, so cancelling its work and recovering from its crash are the same: start another. */
export function supervise<Api extends { ping: () => void }>(
  spawn: () => Worker,
  patience: number,
  onCrash: () => void,
): Supervised<Api> {
  let current: Running<Api> | undefined;
  const stop = (): void => {
    current?.worker.terminate();
    current = undefined;
  };
  const crash = (worker: Worker): void => {
    if (current?.worker !== worker) return;
    stop();
    onCrash();
  };
  const start = (): Ready<Api> => {
    const worker = spawn();
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      crash(worker);
    });
    current = { worker, api: wrap<Api>(worker), hasAnswered: false };
    return { api: current.api, isNew: true };
  };
  const answersInTime = (asked: Running<Api>): Promise<boolean> => {
    const answer = (asked.api.ping as () => Promise<void>)().then(() => (asked.hasAnswered = true));
    // A worker that is still loading gets longer, or a slow network would restart it for ever.
    const timeout = new Promise<false>((resolve) =>
      setTimeout(() => resolve(false), asked.hasAnswered ? patience : patience + 3000),
    );
    return Promise.race([answer, timeout]);
  };
  const idle = (): Ready<Api> => {
    const asked = current;
    if (!asked) return start();
    void answersInTime(asked).then((isAlive) => isAlive || crash(asked.worker));
    return { api: asked.api, isNew: false };
  };
  const ready = async (): Promise<Ready<Api>> => {
    const asked = current;
    if (!asked) return start();
    if ((await answersInTime(asked)) && current === asked) return { api: asked.api, isNew: false };
    if (current === asked) stop();
    return ready();
  };
  return { ready, idle, stop };
}
