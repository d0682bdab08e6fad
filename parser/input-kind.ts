import { looksLikeCycleError } from './cycle-error/index.js';
import { looksLikeDot } from './dot/index.js';
import { planKindOf, type PlanKind } from './plan-input.js';
import { isConfigurationPath, isManifestPath, isTerragruntPath, isVariablesPath } from './terraform/index.js';

export type InputKind = 'hcl' | 'json' | 'dot' | 'cycle-error' | 'empty' | 'binary' | 'other' | PlanKind;

const BLOCK_TYPES =
  'resource|data|ephemeral|action|module|variable|output|locals|provider|terraform|check|import|moved|removed';
const HCL_BLOCK = new RegExp(
  String.raw`^[\uFEFF \t]*(?:${BLOCK_TYPES})(?:[^\S\n]*(?:"[^"\n]*"|[\u201C\u201D][^\u201C\u201D\n]*[\u201C\u201D])|[^\S\n]+[\w-]+(?![\w-])){0,2}[^\S\n]*\{`,
  'm',
);
const JSON_BLOCK = new RegExp(String.raw`^\s*\[?\s*\{\s*"(?:${BLOCK_TYPES}|//)"\s*:`);

/** Tells inputs apart by content, since pasted text has no name. */
export function inputKind(text: string): InputKind {
  if (!/\S/.test(text)) return 'empty';
  if (text.includes('\0')) return 'binary';
  if (HCL_BLOCK.test(text)) return 'hcl';
  if (JSON_BLOCK.test(text)) return 'json';
  const planKind = planKindOf(text);
  if (planKind) return planKind;
  if (looksLikeDot(text)) return 'dot';
  return looksLikeCycleError(text) ? 'cycle-error' : 'other';
}

/** Such text may hold secrets, and is never shown, stored or shared. */
export function holdsValues(kind: InputKind): boolean {
  return kind === 'plan-json' || kind === 'state' || kind === 'encrypted';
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
