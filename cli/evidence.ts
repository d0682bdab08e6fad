import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { schemaFiles, transcriptFiles } from '../analysis/index.js';
import {
  checkSize,
  decodeText,
  environmentSettings,
  InputError,
  type Files,
  type VariableSetting,
} from '../parser/index.js';
import type { EvidenceFlags } from './analysis-flags.js';
import { portablePath } from './paths.js';

/** What the flags add to a project. */
export interface Evidence {
  readonly files: Files;
  /** With each file named as in `files`. */
  readonly variables: readonly VariableSetting[];
  /** What `TF_VAR_NAME` sets. */
  readonly environment: readonly VariableSetting[];
}

/** The text of a file that a flag names. */
export function readNamedText(flag: string, path: string): string {
  if (!existsSync(path)) throw new InputError(`There is no file at ${path}, which ${flag} names.`);
  checkSize(1, statSync(path).size / 4);
  return decodeText(readFileSync(path));
}

function readPrintedText(path: string): [name: string, text: string] {
  return path === '-' ? ['Standard input', decodeText(readFileSync(0))] : [path, readNamedText('--error', path)];
}

export async function readEvidence(base: string, flags: EvidenceFlags): Promise<Evidence> {
  const printed = [...(flags.error ?? []), ...(flags.log ?? [])].map(readPrintedText);
  const files = new Map(transcriptFiles(printed));
  for (const path of flags.schema ?? []) {
    for (const [name, text] of await schemaFiles(basename(path), readNamedText('--schema', path)))
      files.set(name, text);
  }
  const addVariableFile = (file: string): VariableSetting => {
    // Terraform runs in the root module, so a variable file is looked for there too.
    const onDisk = existsSync(file) || !existsSync(resolve(base, file)) ? file : resolve(base, file);
    const path = portablePath(base, onDisk);
    files.set(path, readNamedText('--var-file', onDisk));
    return { file: path };
  };
  const variables = (flags.variables ?? []).map((setting) =>
    'file' in setting ? addVariableFile(setting.file) : setting,
  );
  return { files, variables, environment: environmentSettings(Object.entries(process.env)) };
}
