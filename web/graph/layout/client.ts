import { supervise } from '../../engine/index.js';
import type { Layout } from './geometry.js';
import type { LayoutRequest } from './lay-out.js';
import type { LayoutApi } from './layout.worker.js';

/** A layout worker keeps nothing, so an older layout is not waited for. */
const PATIENCE = 150;

let abandon: ((reason: Error) => void) | undefined;
const worker = supervise<LayoutApi>(
  () => new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' }),
  PATIENCE,
  () => abandon?.(new Error('The layout crashed.')),
);

// Started at once, so that it has loaded by the time there is something to draw.
void worker.ready();

export function layOutView(request: LayoutRequest): Promise<Layout> {
  return new Promise((resolve, reject) => {
    abandon = reject;
    worker
      .ready()
      .then(({ api }) => api.layOut(request))
      .then(resolve, () => reject(new Error('The layout failed.')));
  });
}

export function cancelLayout(): void {
  worker.stop();
  abandon?.(new Error('The layout was cancelled.'));
}
