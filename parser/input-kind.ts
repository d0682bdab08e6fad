import { looksLikeCycleError } from './cycle-error/index.js';
import { looksLikeDot } from './dot/index.js';
import { planKindOf, type PlanKind } from './plan-input.js';
import { BLOCK_TYPES, isLog, isPrinted, looksLikeOutputs, mayShowState, withoutPrinted } from './printed/index.js';
import {
  isConfigurationPath,
  isJsonPath,
  isManifestPath,
  isTerragruntPath,
  isVariablesPath,
} from './terraform/index.js';

export type InputKind =
  'hcl' | 'json' | 'dot' | 'cycle-error' | 'empty' | 'binary' | 'other' | 'printed' | 'transcript' | PlanKind;

const HCL_BLOCK = new RegExp(
  String.raw`^[\uFEFF \t]*(?:${BLOCK_TYPES})(?:[^\S\n]*(?:"[^"\n]*"|[\u201C\u201D][^\u201C\u201D\n]*[\u201C\u201D])|[^\S\n]+[\w-]+(?![\w-])){0,2}[^\S\n]*\{`,
  'm',
);
const JSON_BLOCK = new RegExp(String.raw`^\s*\[?\s*\{\s*"(?:${BLOCK_TYPES}|//)"\s*:`);
/** JSON or DOT from its first word on, and no line of a log. */
const DOCUMENT = /^\s*(?:(?:\[\s*)?\{\s*"(?!@|time")|digraph\b)/;
const TRANSCRIPT = /^\s*\{\s*"unknotTranscript"/;

/** Tells inputs apart by content, since pasted text has no name. */
export function inputKind(text: string): InputKind {
  if (!/\S/.test(text)) return 'empty';
  if (TRANSCRIPT.test(text)) return 'transcript';
  if (text.includes('\0')) return 'binary';
  if (looksLikeOutputs(text)) return 'printed';
  // A value in a log may look like any other kind.
  if (!DOCUMENT.test(text) && isLog(text)) return looksLikeCycleError(text) ? 'cycle-error' : 'printed';
  // What `terraform show` prints is made of blocks too.
  if (HCL_BLOCK.test(text) && !(mayShowState(text) && isPrinted(text))) return 'hcl';
  if (JSON_BLOCK.test(text)) return 'json';
  const planKind = planKindOf(text);
  if (planKind) return planKind;
  if (looksLikeDot(text)) return 'dot';
  if (looksLikeCycleError(text)) return 'cycle-error';
  return isPrinted(text) ? 'printed' : 'other';
}

/** Such text may hold secrets, and is never shown, stored or shared. */
export function holdsValues(kind: InputKind): boolean {
  return kind === 'plan-json' || kind === 'state' || kind === 'encrypted' || kind === 'printed';
}

/** `terraform output -json NAME` prints a bare value, which is no part of any configuration. */
function isValueInSource(path: string, text: string): boolean {
  return (
    isConfigurationPath(path) && !isJsonPath(path) && /^\s*(\{\s*"[^"\n]*"\s*:[^]*\}|\[\s*["{][^]*\])\s*$/.test(text)
  );
}

/** What may be stored or shared of a file: all of it, unless it holds something that Terraform printed. */
export function keptOf(path: string, text: string, isSuspect = false): string {
  const kind = inputKind(text);
  if (holdsValues(kind) || (kind === 'other' && isValueInSource(path, text))) return '';
  // A script or a template may well have a line like Terraform's, so only configuration is taken apart.
  const mayHoldPrinted = kind === 'cycle-error' || (kind === 'hcl' && isConfigurationPath(path));
  return mayHoldPrinted || (isSuspect && kind === 'other') ? withoutPrinted(text, isSuspect) : text;
}

/** Whether a file found in a folder is worth reading. State and provider binaries never are. */
export function isInputPath(path: string): boolean {
  if (/(^|\/)(\.git|node_modules|\.terragrunt-cache|__MACOSX|\.terraform\/(?!modules\/)[^/]+)\//.test(path))
    return false;
  return (
    isConfigurationPath(path) ||
    isVariablesPath(path) ||
    isManifestPath(path) ||
    isTerragruntPath(path) ||
    /^\.unknot\/.*\.json$/.test(path)
  );
}
