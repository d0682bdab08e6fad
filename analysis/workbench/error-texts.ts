import { inputKind, isConfigurationPath, TRANSCRIPT_FILE, type Files } from '../../parser/index.js';
import { isKeptOutput } from '../project/index.js';
import { addFiles, freePath } from './files.js';
import type { Workbench } from './workbench.js';

const ERROR_FILE = 'cycle-error.txt';

const nameFor = (text: string): string => (inputKind(text) === 'transcript' ? TRANSCRIPT_FILE : ERROR_FILE);

/** What is kept of Terraform's output among the files, by path. */
export function errorTextsIn(files: Files): Files {
  return new Map([...files].filter(([path, text]) => !isConfigurationPath(path) && isKeptOutput(inputKind(text))));
}

/** Each text gets a file of its own, unless one holds it already. */
export function withErrorTexts(files: Files, texts: Iterable<string>): Files {
  const kept = new Set([...errorTextsIn(files).values()].map((text) => text.trim()));
  let result = files;
  for (const text of texts)
    if (!kept.has(text.trim())) result = new Map(result).set(freePath(result, nameFor(text)), text);
  return result;
}

export function addErrorText(bench: Workbench, text: string): Workbench {
  const files = withErrorTexts(bench.files, [text]);
  return files === bench.files ? bench : addFiles(bench, files);
}
