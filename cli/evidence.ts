import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, relative, resolve, sep } from 'node:path';
import { schemaFiles } from '../analysis/index.js';
import { checkSize, decodeText, InputError, inputKind, type VariableSetting } from '../parser/index.js';
import type { EvidenceFlags } from './analysis-flags.js';
import type { Reading } from './read-files.js';

/** The text of a file that a flag names. */
export function readNamedText(flag: string, path: string): string {
  if (!existsSync(path)) throw new InputError(`There is no file at ${path}, which ${flag} names.`);
  checkSize(1, statSync(path).size / 4);
  return decodeText(readFileSync(path));
}

export const portablePath = (from: string, to: string): string => relative(from, to).split(sep).join('/') || '.';

/** Terraform runs in the root module, so a variable file is looked for there too. */
function addVariableFile(reading: Reading, file: string): VariableSetting {
  const onDisk = existsSync(file) || !existsSync(resolve(reading.base, file)) ? file : resolve(reading.base, file);
  const path = portablePath(reading.base, onDisk);
  reading.files.set(path, readNamedText('--var-file', onDisk));
  return { file: path };
}

/** Adds the files that the flags name. Returns the variable settings, with files named as in the workspace. */
export async function addEvidence(
  reading: Reading,
  { variables, schema = [], error = [] }: EvidenceFlags,
): Promise<VariableSetting[] | undefined> {
  for (const path of schema) {
    for (const [name, text] of await schemaFiles(basename(path), readNamedText('--schema', path)))
      reading.files.set(name, text);
  }
  for (const [i, path] of error.entries()) {
    const text = readNamedText('--error', path);
    if (inputKind(text) !== 'cycle-error')
      throw new InputError(`${path} holds no \`Error: Cycle\`. Save what Terraform printed, with \`2>\`.`);
    reading.files.set(i ? `cycle-error-${i + 1}.txt` : 'cycle-error.txt', text);
  }
  return variables?.map((setting) => ('file' in setting ? addVariableFile(reading, setting.file) : setting));
}
