import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { schemaFiles, transcriptOf } from '../analysis/index.js';
import {
  checkSize,
  decodeText,
  environmentSettings,
  InputError,
  inputKind,
  TRANSCRIPT_FILE,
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

function readTranscript(path: string): string {
  const text = path === '-' ? decodeText(readFileSync(0)) : readNamedText('--error', path);
  checkSize(1, text.length);
  const kept = transcriptOf(text)?.text;
  if (kept !== undefined) return kept;
  const kind = inputKind(text);
  if (kind === 'transcript') return text;
  const name = path === '-' ? 'Standard input' : path;
  if (kind === 'plan-json' || text.startsWith('PK\x03\x04'))
    throw new InputError(`${name} is a plan, not printed text. Give it as PATH.`);
  if (kind === 'binary') throw new InputError(`${name} is binary, or UTF-16 without a byte order mark.`);
  throw new InputError(
    `${name} holds no error, plan or apply that Terraform printed. Save both of its streams, with \`> FILE 2>&1\`.`,
  );
}

export async function readEvidence(base: string, flags: EvidenceFlags): Promise<Evidence> {
  const files = new Map<string, string>();
  for (const path of flags.schema ?? []) {
    for (const [name, text] of await schemaFiles(basename(path), readNamedText('--schema', path)))
      files.set(name, text);
  }
  for (const [i, path] of [...(flags.error ?? []), ...(flags.log ?? [])].entries())
    files.set(i ? TRANSCRIPT_FILE.replace('.', `-${i + 1}.`) : TRANSCRIPT_FILE, readTranscript(path));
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
