import { isSafePath } from '../../analysis/sharing/index.js';
import { inputKind, type Files } from '../../parser/index.js';
import { notify, remembering } from './actions.js';
import { useWorkspace } from './store.js';

const { getState, setState } = useWorkspace;

export const SCRATCH_FILE = 'main.tf';
const ERROR_FILE = 'cycle-error.txt';

/** A simulation's edits are offsets into the old text, so any change to the files ends it. */
export function editFile(path: string, text: string): void {
  setState(({ files }) => ({ files: new Map(files).set(path, text), simulation: [], revealed: undefined }));
}

function freePath(files: Files, wanted: string): string {
  let path = wanted;
  for (let number = 2; files.get(path)?.trim(); number++) path = wanted.replace('.', `-${number}.`);
  return path;
}

/** Keeps error text beside the configuration, and lets it choose the cycle to show. */
export function withReportedError(text: string): void {
  const hasOthers = [...getState().files].some(([path, other]) => path !== ERROR_FILE && other.trim());
  editFile(ERROR_FILE, text);
  setState(({ view, activeFile }) => ({
    selection: undefined,
    view: { ...view, whole: false, focus: undefined, cycleMember: undefined },
    activeFile: hasOthers ? activeFile : ERROR_FILE,
  }));
  if (hasOthers)
    notify('input', { tone: 'plain', text: `The error is kept beside your source, as \`${ERROR_FILE}\`.` });
}

/** Where pasted text of another kind than the open file belongs. Undefined when it belongs where it was pasted. */
export function placePasted(current: string, pasted: string, replacesAll: boolean): (() => void) | undefined {
  const [here, kind] = [inputKind(current), inputKind(pasted)];
  const isComment =
    here === 'hcl' &&
    pasted
      .trim()
      .split('\n')
      .every((line) => /^\s*(#|\/\/) /.test(line));
  if (kind === 'cycle-error') return here === kind || isComment ? undefined : () => withReportedError(pasted);
  const isMisplaced = here === 'cycle-error' || (!replacesAll && (here === 'dot' || here === 'hcl') && here !== kind);
  if (!isMisplaced || (kind !== 'hcl' && kind !== 'json' && kind !== 'dot')) return undefined;
  return () => {
    const path = freePath(getState().files, kind === 'dot' ? 'graph.dot' : SCRATCH_FILE);
    editFile(path, pasted);
    setState({ activeFile: path, root: kind === 'dot' ? path : undefined });
  };
}

function isUsable(path: string): boolean {
  const problem = !isSafePath(path)
    ? 'is not a path inside the workspace. Write it like `modules/network/main.tf`'
    : getState().files.has(path)
      ? 'exists already'
      : undefined;
  notify('input', problem ? { tone: 'bad', text: `\`${path}\` ${problem}.` } : undefined);
  return !problem;
}

export function addFile(path: string): boolean {
  if (!isUsable(path)) return false;
  editFile(path, '');
  setState({ activeFile: path });
  return true;
}

export function renameFile(from: string, to: string): boolean {
  if (from === to) return true;
  if (!isUsable(to)) return false;
  setState(({ files, root }) => ({
    files: new Map([...files].map(([path, text]) => [path === from ? to : path, text] as const)).set(
      to,
      files.get(from) ?? '',
    ),
    activeFile: to,
    root: root === from ? to : root,
    simulation: [],
  }));
  return true;
}

export function deleteFile(path: string): void {
  setState((state) => {
    const files = new Map([...state.files].filter(([other]) => other !== path));
    return { files, history: remembering(state), simulation: [], activeFile: [...files.keys()][0] ?? SCRATCH_FILE };
  });
}
