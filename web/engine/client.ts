import { proxy, type Remote } from 'comlink';
import { create } from 'zustand';
import { choicesOf } from '../../analysis/sharing/index.js';
import { editBetween } from '../../analysis/workbench/index.js';
import type { Files } from '../../parser/index.js';
import { dropStaleChoices, showWhatMatters, useWorkspace } from '../workspace/index.js';
import type { EngineApi } from './engine.worker.js';
import type { Diagnosed, Result, Update } from './protocol.js';
import { supervise } from './supervisor.js';
import { keepUnchanged } from './unchanged.js';

interface EngineState {
  readonly result: Result;
  /** The workspace's `opening` that the result belongs to. */
  readonly opening: number;
  readonly isBusy: boolean;
  /** How far long work has come. */
  readonly progress?: string | undefined;
  /** Set while fixes are being worked out, with how far Fix all has come. */
  readonly fixing?: { readonly cyclesLeft?: number } | undefined;
}

export const useEngine = create<EngineState>(() => ({ result: { kind: 'empty' }, opening: 0, isBusy: false }));

/** A part of the diagnosis, if there is one. A component renders again only when its part changes. */
export function useDiagnosed<T>(part: (diagnosed: Diagnosed) => T): T | undefined {
  return useEngine(({ result }) => (result.kind === 'diagnosed' ? part(result) : undefined));
}

/** The root module on show, unless the input is of another kind. */
export function useConfigurationRoot(): string | undefined {
  return useDiagnosed(({ summary }) => (summary.input === 'configuration' ? summary.root : undefined));
}

/** Older work gets this long to finish, since a new worker has to parse everything again. */
const PATIENCE = 2500;
const TYPING_PAUSE = 120;
const MOST_CRASHES = 3;
const LONGEST_TYPED = 60;

let sent: Files = new Map();
let [turn, finishedTurn, crashes, lastStart] = [0, 0, 0, 0];
let timer: ReturnType<typeof setTimeout> | undefined;
let latest: Promise<Remote<EngineApi>[]> | undefined;

function fail(message: string): void {
  useEngine.setState({ result: { kind: 'unusable', message }, isBusy: false, progress: undefined });
}

const engine = supervise<EngineApi>(
  () => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' }),
  PATIENCE,
  () => {
    if (++crashes <= MOST_CRASHES) refresh();
    else fail('The analysis keeps crashing. Your text is safe: edit it or reload the page to try again.');
  },
);

const onProgress = proxy((progress: string): void => useEngine.setState({ progress }));

async function update(own: number): Promise<Remote<EngineApi>[]> {
  // Any `await` here would let the page render before the worker starts.
  const { api, isNew } = finishedTurn === own - 1 ? engine.idle() : await engine.ready();
  if (isNew) sent = new Map();
  if (own !== turn) return [api];
  const state = useWorkspace.getState();
  const { files, revision, opening } = state;
  const changed = [...files].filter(([path, text]) => sent.get(path) !== text);
  const removed = [...sent.keys()].filter((path) => !files.has(path));
  const before = sent;
  sent = files;
  try {
    const result = await api.update({ changed, removed, revision, ...choicesOf(state) }, onProgress);
    [crashes, finishedTurn] = [0, own];
    const isOpening = opening !== useEngine.getState().opening;
    if (own === turn && isOpening && result.kind === 'diagnosed') showWhatMatters(result.summary);
    if (own !== turn) return [api];
    const kept = keepUnchanged(useEngine.getState().result, result);
    useEngine.setState({ result: kept, opening, isBusy: timer !== undefined, progress: undefined });
    if (result.kind === 'diagnosed' && revision === useWorkspace.getState().revision) {
      if (state.past.at(-1)?.action !== 'type' || wasPasted(changed, before)) dropStaleChoices(result);
    }
  } catch (error) {
    if (own === turn)
      fail(
        `Unknot failed on this input (${error instanceof Error ? error.message : 'no reason given'}). Your text is safe.`,
      );
  }
  // In an array, since awaiting a worker's proxy would ask the worker for `then`.
  return [api];
}

/** A half-typed name must not cost the user a filter, but other text altogether may. */
function wasPasted(changed: Update['changed'], before: Files): boolean {
  return changed.some(([path, text]) => {
    const { start, end, text: inserted } = editBetween(path, before.get(path) ?? '', text);
    return end - start + inserted.length > LONGEST_TYPED;
  });
}

function refresh(): void {
  clearTimeout(timer);
  timer = undefined;
  lastStart = performance.now();
  useEngine.setState({ isBusy: true });
  latest = update(++turn);
}

/** Asks the worker about the current diagnosis. */
export async function ask<T>(question: (api: Remote<EngineApi>) => Promise<T>): Promise<T> {
  if (timer !== undefined) refresh();
  await latest;
  const { api, isNew } = await engine.ready();
  if (!isNew) return question(api);
  sent = new Map();
  refresh();
  return ask(question);
}

export function startEngine(): void {
  refresh();
  useWorkspace.subscribe((state, previous) => {
    if (state.revision === previous.revision) return;
    const isTyping = state.files !== previous.files && state.past.at(-1)?.action === 'type';
    // The first key after a pause is diagnosed at once, and a burst when it ends.
    if (!isTyping || (timer === undefined && performance.now() - lastStart > 2 * TYPING_PAUSE)) return refresh();
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE);
    useEngine.setState({ isBusy: true });
  });
}
