import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { openPlan, workspacePath, type Options } from '../analysis/index.js';
import { checkSize, decodeText, looksLikePlanFile, type Files } from '../parser/index.js';

/** What one file, or standard input, holds. */
export interface SingleFile {
  readonly files: Files;
  /** What the file itself says about how to diagnose it. Flags win over it. */
  readonly options?: Options;
  /** Whether it brings its modules along, so that none is looked for on disk. */
  readonly isComplete?: boolean;
  readonly isPlan?: boolean;
}

async function readSaved(name: string, text: string): Promise<SingleFile> {
  const { fromSavedText, optionsOf } = await import('../analysis/sharing/index.js');
  const inputs = fromSavedText(text, name);
  return { files: inputs.files, options: optionsOf(inputs), isComplete: true };
}

/** Reads a PATH that is no folder. */
export async function readSingleFile(path: string): Promise<SingleFile> {
  const isStandardInput = path === '-';
  if (!isStandardInput) checkSize(1, statSync(path).size);
  const bytes = readFileSync(isStandardInput ? 0 : path);
  const name = isStandardInput ? 'stdin' : basename(path);
  const plan = await openPlan(name, bytes);
  if (plan) return { files: plan, isPlan: true, isComplete: looksLikePlanFile(bytes) || isStandardInput };
  const text = decodeText(bytes);
  checkSize(1, text.length);
  if (name.endsWith('.unknot.json')) return readSaved(name, text);
  return { files: new Map([[workspacePath(name, text), text]]) };
}
