import { listed } from '../../analysis/index.js';
import { NO_INPUTS, printedIn } from '../../analysis/sharing/index.js';
import {
  addEvidenceFiles,
  addVariableFiles,
  editedVariableFiles,
  errorTextsIn,
  withErrorTexts,
  withGivenModule,
  workspaceFrom,
  type Opened,
} from '../../analysis/workbench/index.js';
import { InputError, type Files } from '../../parser/index.js';
import { ask, type Picked } from '../engine/index.js';
import {
  aboutDropped,
  chooseRoot,
  keepErrorText,
  notify,
  open,
  showReportedCycle,
  useWorkspace,
} from '../workspace/index.js';
import { droppedIn, pickedFrom } from './picking.js';
import { aboutMasks, aboutPlans, aboutSimulation, aboutSkipped, aboutValues } from './remarks.js';

let lastTurn = 0;

function addEvidence(files: Files, remark: string): void {
  const state = useWorkspace.getState();
  if (files.size) useWorkspace.setState(addEvidenceFiles(state, files, state.root));
  notify('input', { tone: 'plain', text: remark });
}

function showEvidence({ files, plans }: Opened & { kind: 'evidence' }): void {
  const [plan] = plans;
  addEvidence(files, aboutPlans(plans).join(' ') || 'The provider schemas are now used for this workspace.');
  if (plan) chooseRoot(plan.root);
}

function showVariables({ files, folder }: Opened & { kind: 'variables' }): void {
  const before = useWorkspace.getState();
  const after = addVariableFiles(before, files, folder);
  const replaced = [...editedVariableFiles(before)].flatMap(([path, text]) =>
    after.files.get(path) === text ? [] : path,
  );
  useWorkspace.setState(after);
  if (replaced.length)
    notify('input', {
      tone: 'caution',
      text: `This replaced your edits to ${listed(replaced)}. Undo brings them back.`,
    });
  else
    notify('input', { tone: 'plain', text: `Added ${listed([...files.keys()])}. Only this tab keeps variable files.` });
}

function showFiles(opened: Opened & { kind: 'files' }): void {
  const { folder, isFragment, root, plans, notUtf8, skipped } = opened;
  const errors = errorTextsIn(opened.files);
  if (errors.size === opened.files.size) return errors.forEach((text) => keepErrorText(text));
  const logs = printedIn(errors);
  const files = withErrorTexts(
    new Map([...opened.files, ...logs]),
    errorTextsIn(useWorkspace.getState().files).values(),
  );
  const kept = [...files.keys()].filter((path) => !opened.files.has(path));
  const inputs = { ...NO_INPUTS, files, root, folder, isFragment };
  open({ ...workspaceFrom(inputs, 'files'), notUtf8 }, [
    ...(kept.length ? [`What Terraform printed is kept, as ${listed(kept)}.`] : []),
    ...aboutDropped([...errors.values()]),
    ...aboutPlans(plans),
    ...aboutSkipped(skipped),
    ...aboutValues(inputs),
  ]);
  if (errors.size + kept.length && !plans.some(({ wasChosen }) => wasChosen)) showReportedCycle();
}

function show(opened: Opened): void {
  switch (opened.kind) {
    case 'saved': {
      const { inputs } = opened;
      return open(workspaceFrom(inputs, 'files'), [
        ...aboutSimulation(inputs),
        ...aboutMasks(inputs),
        ...aboutValues(inputs),
      ]);
    }
    case 'variables':
      return showVariables(opened);
    case 'evidence':
      return showEvidence(opened);
    case 'files':
      return showFiles(opened);
  }
}

function sayUnreadable(error: unknown): void {
  notify('input', { tone: 'bad', text: error instanceof Error ? error.message : 'These files cannot be read.' });
}

/** Of two openings that overlap, the later one counts, whichever is read first. A paste takes no turn, and is never lost. */
async function read(picking: Promise<Picked[]>, isPaste = false): Promise<void> {
  const turn = isPaste ? lastTurn : ++lastTurn;
  try {
    const picked = await picking;
    const opened = await ask<Opened>((api) => api.openPicked(picked));
    if (isPaste || turn === lastTurn) show(opened);
  } catch (error) {
    sayUnreadable(error);
  }
}

export function openFiles(files: readonly File[]): void {
  if (files.length) void read(pickedFrom(files));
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

/** Pasted text that must not reach the editor: what Terraform printed, state, or provider schemas. */
export function openPasted(text: string): void {
  void read(pickedFrom([new File([text], 'The pasted text')]), true);
}
