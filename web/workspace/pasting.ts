import { isKeptOutput } from '../../analysis/index.js';
import { addErrorText, addFiles, errorTextsIn, freePath, hasText } from '../../analysis/workbench/index.js';
import {
  folderOf,
  inputKind,
  isJsonPath,
  joinPath,
  keptOf,
  readQuotation,
  type InputKind,
} from '../../parser/index.js';
import { SCRATCH_FILE } from './opening.js';
import { notify, useWorkspace } from './store.js';
import { showReportedCycle } from './view.js';

const { getState, setState } = useWorkspace;

const FILE_FOR: Partial<Record<InputKind, string>> = { hcl: SCRATCH_FILE, json: 'main.tf.json', dot: 'graph.dot' };

const LOG_DROPPED = 'Only the cycle is kept of the log, since the rest may hold secrets.';
const VALUES_DROPPED =
  'Values were dropped while the text was read: only addresses, places, actions, attribute names and times are kept.';

/** What to say of Terraform's output, where less is kept than was given. */
export function aboutDropped(texts: readonly string[]): string[] {
  if (texts.some((text) => inputKind(text) === 'transcript')) return [VALUES_DROPPED];
  return texts.some((text) => keptOf('', text) !== text) ? [LOG_DROPPED] : [];
}

/** Keeps Terraform's output beside the configuration and any earlier output, and lets it choose what to show. */
export function keepErrorText(log: string): void {
  const text = keptOf('', log);
  const before = getState();
  const earlier = errorTextsIn(before.files);
  const hasSource = hasText({ files: new Map([...before.files].filter(([path]) => !earlier.has(path))) });
  const bench = addErrorText(before, text);
  const [path] = [...errorTextsIn(bench.files)].find(([, kept]) => kept.trim() === text.trim()) ?? [before.activeFile];
  setState({ ...bench, activeFile: hasSource ? before.activeFile : path });
  showReportedCycle();
  const subject = inputKind(text) === 'transcript' ? 'What Terraform printed' : 'The error';
  const remarks = [
    ...(hasSource ? [`${subject} is kept beside your source, as \`${path}\`.`] : []),
    ...aboutDropped([log]),
  ];
  if (remarks.length) notify('input', { tone: 'plain', text: remarks.join(' ') });
}

function pasteAsFile(name: string, text: string, isGraph: boolean): void {
  const state = getState();
  const path = freePath(state.files, joinPath(folderOf(state.activeFile), name));
  const root = isGraph ? path : state.files.has(state.root ?? '') ? undefined : state.root;
  setState({ ...addFiles(state, new Map([[path, text]]), { root }), activeFile: path });
}

const isAllComments = (text: string): boolean =>
  text
    .trim()
    .split('\n')
    .every((line) => /^\s*(#|\/\/) /.test(line));

/** Whether it is a cycle with more that Terraform printed, or a part of an error that is all the file would hold. */
export function needsReading(text: string, isAlone: boolean): boolean {
  if (isAllComments(text)) return false;
  const kind = inputKind(text);
  if (kind === 'cycle-error') return keptOf('', text) !== text;
  return kind === 'other' && isAlone && !!readQuotation(text);
}

function isMisplaced(path: string, here: InputKind, pasted: InputKind, replacesAll: boolean): boolean {
  if (isKeptOutput(here)) return true;
  // Terraform reads JSON only from a file whose name says so.
  if ((pasted === 'json') !== isJsonPath(path)) return true;
  return !replacesAll && (here === 'dot' || here === 'hcl') && here !== pasted;
}

/** What to do with pasted text of another kind than the open file. Undefined when it belongs where it was pasted. */
export function placePasted(current: string, pasted: string, replacesAll: boolean): (() => void) | undefined {
  const [here, kind] = [inputKind(current), inputKind(pasted)];
  if (isKeptOutput(kind)) return here === 'hcl' && isAllComments(pasted) ? undefined : () => keepErrorText(pasted);
  const name = FILE_FOR[kind];
  if (!name || !isMisplaced(getState().activeFile, here, kind, replacesAll)) return undefined;
  return () => pasteAsFile(name, pasted, kind === 'dot');
}
