import { expose } from 'comlink';
import { otherRootsWithCycles, simulationToMarkdown, toMarkdown, type Place } from '../../analysis/index.js';
import { fromPermalink, type Inputs } from '../../analysis/sharing/index.js';
import type { Offer } from '../../analysis/workbench/index.js';
import { patchOf, zipOf } from './downloads.js';
import { offerAll, offerFix } from './offers.js';
import { placeInSource, selectionAt } from './places.js';
import type { Result, Update } from './protocol.js';
import { readModule, readPicked } from './read-picked.js';
import { rehearseEdits } from './rehearsal.js';
import { prepareShare, type ShareChoices, type Shared } from './sharing.js';
import { createStages, updateStages } from './stages.js';
import { viewQuestions } from './views.js';

const stages = createStages();

/** The graph stays in the worker. The page asks for the small part that it shows. */
const api = {
  ping: (): void => undefined,
  async update(update: Update, onProgress: (progress: string) => void): Promise<Result> {
    const start = performance.now();
    const result = await updateStages(stages, update, onProgress);
    void rehearseEdits(stages, performance.now() - start);
    return result;
  },
  ...viewQuestions(stages),
  selectionAt: (file: string, line: number, column: number): Inputs['selection'] =>
    stages.base && selectionAt(stages.base.analysis, file, line, column),
  placeInSource: (place: Place): Place | undefined => placeInSource(stages, place),
  offerFix: (id: string): Offer => offerFix(stages, id),
  offerAll: (onProgress: (cyclesLeft: number) => void): Promise<Offer> => offerAll(stages, onProgress),
  patch: patchOf,
  zip: zipOf,
  markdown(simulated: readonly string[]): string {
    const { base, shown } = stages;
    if (!base || !shown) return '';
    return toMarkdown(base.summary) + (simulated.length ? simulationToMarkdown(simulated, shown.summary.status) : '');
  },
  otherRootsWithCycles: (): string[] => (stages.base ? otherRootsWithCycles(stages.base.analysis) : []),
  share: (rest: Omit<Inputs, 'files'>, choices: ShareChoices): Promise<Shared> =>
    prepareShare({ ...rest, files: stages.files }, stages, choices),
  openLink: fromPermalink,
  readPicked,
  readModule,
};

export type EngineApi = typeof api;

expose(api);
