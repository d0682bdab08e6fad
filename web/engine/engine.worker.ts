import { expose } from 'comlink';
import { zipSync } from 'fflate';
import {
  changedPaths,
  describeEdge,
  describeOrder,
  detailsOf,
  findFix,
  fixAll,
  otherRootsWithCycles,
  searchNodes,
  simulationToMarkdown,
  toMarkdown,
  toPatch,
  toSvg,
  traceWait,
  type NodeDetails,
  type OrderReport,
  type Place,
  type StepReport,
  type View,
} from '../../analysis/index.js';
import { fromPermalink, type SimulatedStep, type Snapshot } from '../../analysis/sharing/index.js';
import type { ViewState } from '../workspace/index.js';
import { placeInSource, selectionAt } from './places.js';
import type { Result, Update } from './protocol.js';
import { readPicked } from './read-picked.js';
import { prepareShare, type ShareChoices, type Shared } from './sharing.js';
import { createStages, stepOf, updateStages } from './stages.js';
import { viewOf } from './views.js';

const stages = createStages();

/** The graph stays in the worker. The page asks for the small part that it shows. */
const api = {
  ping: (): void => undefined,
  update: (update: Update): Promise<Result> => updateStages(stages, update),
  view: (state: ViewState): View | undefined => stages.base && stages.shown && viewOf(stages.base, stages.shown, state),
  details: (id: string): NodeDetails | undefined => stages.shown && detailsOf(stages.shown.analysis, id),
  search: (query: string): string[] =>
    stages.shown && query.trim() ? searchNodes(stages.shown.analysis, query.trim(), 12) : [],
  trace: (from: string, to: string): StepReport[] | undefined =>
    stages.shown && traceWait(stages.shown.analysis, from, to),
  order: (): OrderReport | undefined => stages.shown && describeOrder(stages.shown.analysis),
  steps(path: readonly string[]): StepReport[] {
    const analysis = stages.shown?.analysis;
    const edges = path
      .slice(1, 200)
      .flatMap((to, i) => analysis?.graph.byId.get(path[i] ?? '')?.needs.filter((edge) => edge.to.id === to) ?? []);
    return analysis ? edges.map((edge) => describeEdge(analysis, edge)) : [];
  },
  selectionAt: (file: string, line: number, column: number): Snapshot['selection'] =>
    stages.base && selectionAt(stages.base.analysis, file, line, column),
  placeInSource: (place: Place): Place | undefined => placeInSource(stages, place),
  stepFor(id: string): SimulatedStep | undefined {
    const fix = stages.shown && findFix(stages.shown.analysis, id);
    return fix && stepOf(stages, fix);
  },
  fixAll: async (): Promise<SimulatedStep[]> =>
    stages.shown ? (await fixAll(stages.shown.analysis)).steps.map((fix) => stepOf(stages, fix)) : [],
  patch: (): string => toPatch(stages.files, stages.shown?.analysis.files ?? stages.files),
  zip(): Uint8Array<ArrayBuffer> {
    const after = stages.shown?.analysis.files ?? stages.files;
    return new Uint8Array(
      zipSync(
        Object.fromEntries(
          changedPaths(stages.files, after).map((path) => [path, new TextEncoder().encode(after.get(path))]),
        ),
      ),
    );
  },
  markdown(simulated: readonly string[]): string {
    const { base, shown } = stages;
    return base && shown
      ? toMarkdown(base.summary) + (simulated.length ? simulationToMarkdown(simulated, shown.summary.status) : '')
      : '';
  },
  otherRootsWithCycles: (): string[] => (stages.base ? otherRootsWithCycles(stages.base.analysis) : []),
  svg: toSvg,
  share: (rest: Omit<Snapshot, 'files'>, choices: ShareChoices): Promise<Shared> =>
    prepareShare({ ...rest, files: stages.files }, stages.base, choices),
  openLink: fromPermalink,
  readPicked,
};

export type EngineApi = typeof api;

expose(api);
