import {
  checkSize,
  decodeText,
  fileName,
  folderOf,
  inputKind,
  isConfigurationPath,
  isInputPath,
  isLockPath,
  isVariablesPath,
  isTerragruntEntry,
  isTerragruntPath,
  looksLikePlanFile,
  TRANSCRIPT_FILE,
  type Files,
  type InputKind,
} from '../../parser/index.js';
import { looksLikeSchemas, schemaFiles } from '../knowledge/index.js';
import { refuseState } from './contents.js';
import { transcriptOf } from './printed-text.js';

/** What a file that was given by itself turns out to be. */
export type LooseFile =
  /** The plan's outline comes last, after its source if it has any. */
  | { readonly kind: 'plan'; readonly files: Files }
  | { readonly kind: 'schemas'; readonly files: Files }
  | { readonly kind: 'saved'; readonly text: string }
  | { readonly kind: 'text'; readonly path: string; readonly text: string };

const SAVED_DIAGNOSIS = /^\uFEFF?\{\s*"version":\s*\d+,\s*"files"/;

/** The name under which text from a file or from standard input is read as what it is. */
export function workspacePath(path: string, text: string): string {
  if (isInputPath(path) && (!isTerragruntPath(path) || isTerragruntEntry(path))) return path;
  if (isLockPath(path)) return path;
  const kind = inputKind(text);
  if (kind !== 'hcl' && kind !== 'json') return path;
  // Terraform skips a name that starts with a dot, or whose extension is in capitals.
  const stem = path.replace(/(^|\/)\.([^/]*)$/, '$1$2').replace(/(\.tf|\.tofu)?(\.json)?$/i, '');
  return kind === 'hcl' ? `${stem}.tf` : `${stem}.tf.json`;
}

/** The variable files that Terraform loads by itself in the folder of `path`, by name. Undefined where that holds no module. */
export function automaticFilesBeside(path: string, files: Files): Files | undefined {
  const beside = [...files].filter(([other]) => folderOf(other) === folderOf(path));
  if (!beside.some(([other]) => isConfigurationPath(other))) return undefined;
  return new Map(beside.flatMap(([other, text]) => (isVariablesPath(other) ? [[fileName(other), text]] : [])));
}

/**
 * The files that stand for a plan: its source, if it has any, and an outline without any value. Undefined for other
 * input. Throws an `InputError` for state, and for a plan that cannot be read. `beside` may hold the files
 * of its folder, which tell whether a run there gets the plan's variables by itself.
 */
export async function openPlan(name: string, bytes: Uint8Array, beside: Files = new Map()): Promise<Files | undefined> {
  if (looksLikePlanFile(bytes))
    return (await import('../../parser/plan/index.js')).readPlanFile(name, bytes, automaticFilesBeside(name, beside));
  const text = decodeText(bytes);
  const kind = inputKind(text);
  return kind === 'printed' && transcriptOf(text) ? undefined : openPlanText(name, text, kind, () => beside);
}

async function openPlanText(
  name: string,
  text: string,
  kind: InputKind,
  beside: () => Files,
): Promise<Files | undefined> {
  refuseState(name, kind);
  if (kind !== 'plan-json') return undefined;
  const { OUTLINE_FILE, printOutline, readPlanJson } = await import('../../parser/plan/index.js');
  return new Map([[OUTLINE_FILE, printOutline(readPlanJson(name, text, automaticFilesBeside(name, beside())))]]);
}

/** Throws an `InputError` for state, and for what is damaged or too big. `beside` is asked only for a plan. */
export async function readLooseFile(
  name: string,
  bytes: Uint8Array,
  beside: () => Files = () => new Map(),
): Promise<LooseFile> {
  if (looksLikePlanFile(bytes)) return { kind: 'plan', files: (await openPlan(name, bytes, beside())) ?? new Map() };
  const text = decodeText(bytes);
  if (name.endsWith('.unknot.json') || SAVED_DIAGNOSIS.test(text)) return { kind: 'saved', text };
  if (looksLikeSchemas(text)) return { kind: 'schemas', files: await schemaFiles(name, text) };
  const kind = inputKind(text);
  if (kind !== 'plan-json') checkSize(1, text.length);
  const mayBePrinted = kind === 'printed' || kind === 'cycle-error' || (kind === 'other' && !isInputPath(name));
  const transcript = mayBePrinted ? transcriptOf(text) : undefined;
  // A cycle is kept in Terraform's own words, which hold no value.
  if (transcript && (kind !== 'cycle-error' || !transcript.hasOnlyCycles))
    return { kind: 'text', path: `${name}.${TRANSCRIPT_FILE}`, text: transcript.text };
  const plan = await openPlanText(name, text, kind, beside);
  if (plan) return { kind: 'plan', files: plan };
  return { kind: 'text', path: workspacePath(name, text), text };
}
