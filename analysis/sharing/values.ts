import { inputKind, isInputPath } from '../../parser/index.js';
import { isDocument, isSettingsPath, isTemplatePath, isVariablesFile, UNHELD_FILES } from '../project/index.js';
import type { Inputs } from './inputs.js';

/** Variable files, and the data files that functions read. Either may hold secrets, which source should not. */
export function holdsPrivateValues(path: string, text: string): boolean {
  if (isVariablesFile(path)) return true;
  const isSource = isInputPath(path) || isTemplatePath(path) || isSettingsPath(path) || path === UNHELD_FILES;
  return !isSource && !isDocument(inputKind(text));
}

/** What a link holds unless more is asked for. The names of data files stay, so that a `fileset` finds the same. */
export function withoutValues(inputs: Inputs): Inputs {
  const files = new Map([...inputs.files].filter(([path, text]) => !holdsPrivateValues(path, text)));
  const data = [...inputs.files.keys()].filter((path) => !files.has(path) && !isVariablesFile(path));
  if (data.length) files.set(UNHELD_FILES, `${files.get(UNHELD_FILES) ?? ''}${data.join('\n')}\n`);
  return { ...inputs, files, varFiles: inputs.varFiles?.filter((path) => files.has(path)) };
}
