import { ALL_ROOTS, listed } from '../../analysis/index.js';
import { NO_INPUTS } from '../../analysis/sharing/index.js';
import {
  addEvidenceFiles,
  errorTextsIn,
  withErrorTexts,
  withGivenModule,
  workspaceFrom,
} from '../../analysis/workbench/index.js';
import { folderOf, InputError, inputKind, isConfigurationPath, joinPath, type Files } from '../../parser/index.js';
import { ask, useEngine, type Opened, type Picked } from '../engine/index.js';
import { chooseRoot, keepErrorText, notify, open, useWorkspace } from '../workspace/index.js';
import { droppedIn, pickedFrom } from './picking.js';
import { aboutSimulation, aboutSkipped, aboutVariables } from './remarks.js';

let lastTurn = 0;

const ABOUT_PLAN = 'Values were dropped while the plan was read: only its source, addresses and actions are kept.';

function addEvidence(files: Files, remark: string, root = useWorkspace.getState().root): void {
  useWorkspace.setState(addEvidenceFiles(useWorkspace.getState(), files, root));
  notify('input', { tone: 'plain', text: remark });
}

function addPlan([name, text]: readonly [string, string], chosenRoot: string | undefined): void {
  const { result } = useEngine.getState();
  const root = result.kind === 'diagnosed' ? result.summary.root : (chosenRoot ?? '.');
  const folder = useWorkspace.getState().files.has(root) || root === ALL_ROOTS ? folderOf(root) : root;
  const path = joinPath(folder, name);
  addEvidence(new Map([[path, text]]), ABOUT_PLAN);
  chooseRoot(path);
}

function show(opened: Opened): void {
  if (opened.kind === 'saved') {
    const { inputs } = opened;
    return open(workspaceFrom(inputs, 'files'), [...aboutSimulation(inputs), ...aboutVariables(inputs.files)]);
  }
  if (opened.kind === 'evidence')
    return addEvidence(opened.files, 'The provider schemas are now used for this workspace.');
  const [outline, another] = [...opened.files].filter(([, text]) => inputKind(text) === 'plan-outline');
  const { files: current, root } = useWorkspace.getState();
  // A plan's JSON has no source of its own, so it joins the one that is open.
  if (outline && !another && opened.files.size === 1 && [...current.keys()].some(isConfigurationPath))
    return addPlan(outline, root);
  const errors = errorTextsIn(opened.files);
  if (errors.size === opened.files.size) return errors.forEach((text) => keepErrorText(text));
  const files = withErrorTexts(opened.files, errorTextsIn(useWorkspace.getState().files).values());
  const kept = [...files.keys()].filter((path) => !opened.files.has(path));
  open({ ...workspaceFrom({ ...NO_INPUTS, files }, 'files'), notUtf8: opened.notUtf8 }, [
    ...(kept.length ? [`Your error is kept, as ${listed(kept)}.`] : []),
    ...(outline ? [ABOUT_PLAN] : []),
    ...aboutSkipped(opened.skipped),
    ...aboutVariables(files),
  ]);
}

function sayUnreadable(error: unknown): void {
  notify('input', { tone: 'bad', text: error instanceof Error ? error.message : 'These files cannot be read.' });
}

/** Of two openings that overlap, the later one counts, whichever is read first. */
async function read(picking: Promise<Picked[]>): Promise<void> {
  const turn = ++lastTurn;
  try {
    const picked = await picking;
    const opened = await ask<Opened>((api) => api.readPicked(picked));
    if (turn === lastTurn) show(opened);
  } catch (error) {
    sayUnreadable(error);
  }
}

export function openFiles(files: readonly File[]): void {
  if (files.length) void read(Promise.resolve(pickedFrom(files)));
}

export function openDropped(transfer: DataTransfer): void {
  void read(droppedIn(transfer));
}

/** Gives an opaque module its source. */
export async function openModule(id: string, picking: Promise<Picked[]>): Promise<void> {
  try {
    const picked = await picking;
    const given = await ask<Files>((api) => api.readModule(picked));
    const source = (await ask((api) => api.details(id)))?.source;
    if (!source)
      throw new InputError(`The source that \`${id}\` asks for cannot be told, so nothing can stand in for it.`);
    addEvidence(
      withGivenModule(useWorkspace.getState().files, source, given),
      `These files now stand for \`${source.source}\`.`,
    );
  } catch (error) {
    sayUnreadable(error);
  }
}

/** Pasted text that must not reach the editor: a plan's JSON, state, or provider schemas. */
export function openPasted(text: string): void {
  openFiles([new File([text], 'The pasted text')]);
}
