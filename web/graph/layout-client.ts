// Graphviz has a worker of its own, so that no picture waits while it loads.
import type { Remote } from 'comlink';
import type { LaidOut } from '../../picture/index.js';
import type { KeepRequest, Kept, LayoutRequest } from '../../picture/layout/index.js';
import { supervise } from '../engine/index.js';
import type { LayoutApi } from './layout.worker.js';

/** How long an older layout is waited for. A new worker has to load Graphviz again. */
const PATIENCE = { dagre: 300, graphviz: 1500 };
/** dagre takes seconds beyond this many boxes, so such a view does wait for Graphviz. */
const MOST_WITHOUT_GRAPHVIZ = 200;

const waiting = new Set<(reason: Error) => void>();
let loading: Promise<boolean> | undefined;
let hasGraphviz = false;

function abandonAll(message: string): void {
  for (const abandon of waiting) abandon(new Error(message));
  waiting.clear();
}

const spawn = (): Worker => new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' });
const onCrash = (): void => abandonAll('The layout crashed.');
const dagreWorker = supervise<LayoutApi>(spawn, PATIENCE.dagre, onCrash);
const graphvizWorker = supervise<LayoutApi>(spawn, PATIENCE.graphviz, onCrash);

// Started at once, so that it has loaded by the time there is something to draw.
void dagreWorker.ready().then(({ api }) => api.warmUpDagre());

async function withGraphviz(): Promise<Remote<LayoutApi>> {
  const { api } = await graphvizWorker.ready();
  await api.loadGraphviz();
  return api;
}

/** Resolves to whether Graphviz could be had. Where it cannot, dagre lays out everything. */
export function loadGraphviz(): Promise<boolean> {
  loading ??= withGraphviz().then(
    () => (hasGraphviz = true),
    () => false,
  );
  return loading;
}

const withDagre = async (): Promise<Remote<LayoutApi>> => (await dagreWorker.ready()).api;

function inWorker<T>(work: (api: Remote<LayoutApi>) => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    void (hasGraphviz ? withGraphviz().catch(withDagre) : withDagre())
      .then(work)
      .then(resolve, () => reject(new Error('The layout failed.')))
      .finally(() => waiting.delete(reject));
  });
}

export async function layOutView(request: LayoutRequest): Promise<LaidOut> {
  if (request.views.changes.nodes.length > MOST_WITHOUT_GRAPHVIZ) await loadGraphviz();
  return inWorker((api) => api.layOut(request));
}

export const keepPlaces = (request: KeepRequest): Promise<Kept | undefined> =>
  inWorker((api) => api.keepPlaces(request));

export function cancelLayout(): void {
  (hasGraphviz ? graphvizWorker : dagreWorker).stop();
  abandonAll('The layout was cancelled.');
}
