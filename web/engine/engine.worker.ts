import { expose } from 'comlink';
import {
  describeOrder,
  fixesOf,
  offeredSplits,
  otherRootsWithCycles,
  rootOfError,
  SHOWN_IN_MARKDOWN,
  simulationToMarkdown,
  toMarkdown,
  traceWait,
  viewBeforeMoves,
  viewsOf,
  withFixes,
  type Analysis,
  type Fixing,
  type Place,
  type ViewRequest,
} from '../../analysis/index.js';
import { fromPermalink, type Inputs } from '../../analysis/sharing/index.js';
import type { Side } from '../../analysis/view/map/index.js';
import {
  createLiveHost,
  moveChoicesOf,
  nearestDetails,
  offerAll,
  offerBranchFix,
  offerFix,
  offerMove,
  openPicked,
  placeInSource,
  prepareShare,
  readPickedModule,
  reviewEdits,
  searchFor,
  selectionAt,
  stepsAlong,
  type Change,
  type OfferOfAll,
  type PickedFile,
  type SearchPurpose,
  type ShareChoices,
  type Snapshot,
} from '../../analysis/workbench/index.js';
import { InputError } from '../../parser/index.js';
import { lookInRoots, type InRoots } from './all-roots.js';
import { patchOf, zipOf } from './downloads.js';
import type { Picked, Result } from './protocol.js';
import { resultOf } from './result.js';

/** Only a worker has it. */
declare const FileReaderSync: new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer };

/** During long work the worker reads its messages this often, so that it answers the page and learns of newer text. */
const BREATH = 50;

const host = createLiveHost();

const breathe = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** A question to the current snapshot, which has no answer while there is none. */
function ofSnapshot<Args extends unknown[], T>(
  answer: (snapshot: Snapshot, ...args: Args) => T,
): (...args: Args) => T | undefined {
  return (...args) => {
    const snapshot = host.snapshot();
    return snapshot && answer(snapshot, ...args);
  };
}

function ofShown<Args extends unknown[], T>(
  answer: (analysis: Analysis, ...args: Args) => T,
): (...args: Args) => T | undefined {
  return ofSnapshot(({ shown }, ...args: Args) => answer(shown.analysis, ...args));
}

function readable({ path, file }: Picked): PickedFile {
  return { path, size: file.size, bytes: () => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file)) };
}

async function update(change: Change, onProgress: (progress: string) => void): Promise<Result> {
  try {
    const snapshot = await host.take(change, (progress) => {
      onProgress(progress);
      return breathe();
    });
    return snapshot ? resultOf(snapshot) : { kind: 'empty' };
  } catch (error) {
    if (error instanceof InputError) return { kind: 'unusable', message: error.message };
    throw error;
  }
}

function offerAllInBreaths(
  snapshot: Snapshot,
  unsafe: boolean,
  onProgress: (cyclesLeft: number) => void,
): Promise<OfferOfAll> {
  let lastBreath = performance.now();
  const shouldGoOn = async ({ result }: Fixing): Promise<boolean> => {
    if (performance.now() - lastBreath < BREATH) return true;
    onProgress(result.cycles.length);
    await breathe();
    lastBreath = performance.now();
    return host.revision() === snapshot.revision;
  };
  return offerAll(snapshot, { unsafe, shouldGoOn });
}

function lookInRootsInBreaths({ base, revision }: Snapshot): Promise<InRoots | undefined> {
  return lookInRoots(base.analysis, async () => {
    await breathe();
    return host.revision() === revision;
  });
}

function markdownOf({ base, shown }: Snapshot, simulated: readonly string[]): string {
  const summary = withFixes(base.summary, base.analysis, SHOWN_IN_MARKDOWN);
  return toMarkdown(summary) + (simulated.length ? simulationToMarkdown(simulated, shown.summary.status) : '');
}

/** The graph stays in the worker. The page asks for the small part that it shows. */
const api = {
  ping: (): void => undefined,
  update,
  views: ofSnapshot(({ base, shown }, request: ViewRequest) => viewsOf(base, shown, request)),
  viewBeforeMoves: ofSnapshot(({ base }, request: ViewRequest) => viewBeforeMoves(base, request)),
  map: ofSnapshot(async (snapshot, request: ViewRequest, side: Side, question: string) =>
    (await import('./mapping.js')).mapFor(snapshot, request, side, question),
  ),
  members: ofShown(async (analysis, ids: readonly string[]) => (await import('./mapping.js')).membersOf(analysis, ids)),
  details: ofShown(nearestDetails),
  search: ofShown((analysis, query: string, purpose: SearchPurpose) => searchFor(analysis, query, purpose)),
  trace: ofShown(traceWait),
  order: ofShown(describeOrder),
  steps: ofShown(stepsAlong),
  fixes: ofShown(fixesOf),
  selectionAt: ofSnapshot(({ base }, file: string, line: number, column: number) =>
    selectionAt(base.analysis, file, line, column),
  ),
  placeInSource: ofSnapshot((snapshot, place: Place) => placeInSource(snapshot, place)),
  offerFix: ofSnapshot(offerFix),
  offerAll: ofSnapshot(offerAllInBreaths),
  moveChoices: ofShown(moveChoicesOf),
  offerMove: ofSnapshot(offerMove),
  splits: ofShown(offeredSplits),
  review: ofSnapshot(reviewEdits),
  offerBranchFix: ofSnapshot(offerBranchFix),
  markdown: ofSnapshot(markdownOf),
  otherRootsWithCycles: ofSnapshot(({ base }) => otherRootsWithCycles(base.analysis)),
  inRoots: ofSnapshot(lookInRootsInBreaths),
  rootOfError: ofSnapshot(({ base: { analysis } }) => rootOfError(analysis.project, analysis.root)),
  patch: patchOf,
  zip: zipOf,
  share: (rest: Omit<Inputs, 'files'>, choices: ShareChoices): ReturnType<typeof prepareShare> =>
    prepareShare({ ...rest, files: host.files() }, host.snapshot(), choices),
  openLink: fromPermalink,
  openPicked: (picked: readonly Picked[]): ReturnType<typeof openPicked> => openPicked(host, picked.map(readable)),
  readModule: (picked: readonly Picked[]): ReturnType<typeof readPickedModule> =>
    readPickedModule(picked.map(readable)),
};

export type EngineApi = typeof api;

expose(api);
