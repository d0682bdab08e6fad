// Keeps the worker up to date with the workspace, and asks it questions.
import { proxy, type Remote } from 'comlink';
import { choicesOf } from '../../analysis/sharing/index.js';
import type { Change } from '../../analysis/workbench/index.js';
import type { Files } from '../../parser/index.js';
import { useWorkspace, type WorkspaceState } from '../workspace/index.js';
import type { EngineApi } from './engine.worker.js';
import { showFailure, showResult } from './showing.js';
import { useEngine } from './state.js';
import { supervise } from './supervisor.js';

/** Older work gets this long to finish, since a new worker has to parse everything again. */
const PATIENCE = 2500;
const MOST_CRASHES = 3;

/** The files that the worker holds. */
let sent: Files = new Map();
/** Updates are numbered as they begin. Only the last one's result is shown. */
let lastBegun = 0;
let lastFinished = 0;
let crashes = 0;
let running: Promise<void> | undefined;
/** Set while an update waits for a pause in the typing. */
let postponed: ReturnType<typeof setTimeout> | undefined;
/** Set while the worker answers a long question. It cannot answer a ping then, and must not be taken for stuck. */
let occupied: { readonly ended: Promise<void>; readonly end: () => void } | undefined;

const engine = supervise<EngineApi>(
  () => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' }),
  PATIENCE,
  recoverFromCrash,
);

const onProgress = proxy((progress: string): void => useEngine.setState({ progress }));

function recoverFromCrash(): void {
  crashes++;
  if (crashes <= MOST_CRASHES) updateNow();
  else showFailure('The analysis keeps crashing. Your text is safe: edit it or reload the page to try again.');
}

function changeSince(before: Files, state: WorkspaceState): Change {
  const { files, revision } = state;
  const changed = [...files].filter(([path, text]) => before.get(path) !== text);
  const removed = [...before.keys()].filter((path) => !files.has(path));
  return { changed, removed, revision, ...choicesOf(state) };
}

async function send(api: Remote<EngineApi>, own: number): Promise<void> {
  const state = useWorkspace.getState();
  const before = sent;
  sent = state.files;
  const result = await api.update(changeSince(before, state), onProgress);
  crashes = 0;
  lastFinished = own;
  if (own === lastBegun) showResult(result, state, before, postponed !== undefined);
}

async function update(own: number): Promise<void> {
  // An idle worker is not waited for, since any `await` would let the page render before it starts.
  const isIdle = lastFinished === own - 1;
  const { api, isNew } = isIdle ? engine.idle() : await engine.ready();
  if (isNew) sent = new Map();
  if (own !== lastBegun) return;
  try {
    await send(api, own);
  } catch (error) {
    const reason = error instanceof Error ? error.message : 'no reason given';
    if (own === lastBegun) showFailure(`Unknot failed on this input (${reason}). Your text is safe.`);
  }
}

export function updateNow(): void {
  clearTimeout(postponed);
  postponed = undefined;
  occupied?.end();
  useEngine.setState({ isBusy: true });
  lastBegun++;
  running = update(lastBegun);
}

export function updateAfter(milliseconds: number): void {
  clearTimeout(postponed);
  postponed = setTimeout(updateNow, milliseconds);
  useEngine.setState({ isBusy: true });
}

/** Asks the worker about the current diagnosis. */
export async function ask<T>(question: (api: Remote<EngineApi>) => Promise<T>): Promise<T> {
  if (postponed !== undefined) updateNow();
  do {
    await occupied?.ended;
    await running;
  } while (occupied);
  const { api, isNew } = await engine.ready();
  if (!isNew) return question(api);
  sent = new Map();
  updateNow();
  return ask(question);
}

/** For a question that may take long. Others wait for its answer, and only a change to the workspace cuts it short. */
export function askAtLength<T>(question: (api: Remote<EngineApi>) => Promise<T>): Promise<T> {
  return ask((api) => {
    let resolve = (): void => undefined;
    const ended = new Promise<void>((settle) => (resolve = settle));
    const end = (): void => {
      if (occupied?.ended === ended) occupied = undefined;
      resolve();
    };
    occupied?.end();
    occupied = { ended, end };
    return question(api).finally(end);
  });
}
