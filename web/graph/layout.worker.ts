import { expose } from 'comlink';
import type { LaidOut } from '../../picture/index.js';
import {
  keepPlaces,
  layOut,
  loadGraphviz,
  warmUpDagre,
  type Graphviz,
  type KeepRequest,
  type Kept,
  type LayoutRequest,
} from '../../picture/layout/index.js';

let graphviz: Graphviz | undefined;

const api = {
  ping: (): void => undefined,
  warmUpDagre,
  loadGraphviz: async (): Promise<void> => void (graphviz ??= await loadGraphviz()),
  layOut: (request: LayoutRequest): LaidOut => layOut(request, graphviz),
  keepPlaces: (request: KeepRequest): Kept | undefined => keepPlaces(request, graphviz),
};

export type LayoutApi = typeof api;

expose(api);
