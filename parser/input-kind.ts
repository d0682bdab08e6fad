import { looksLikeCycleError } from './cycle-error/index.js';
import { looksLikeDot } from './dot/index.js';
import { isConfigurationPath, isManifestPath, isVariablesPath } from './terraform/index.js';

export type InputKind = 'hcl' | 'json' | 'dot' | 'cycle-error' | 'empty' | 'binary' | 'other';

const BLOCK_TYPES =
  'resource|data|ephemeral|module|variable|output|locals|provider|terraform|check|import|moved|removed';
const HCL_BLOCK = new RegExp(
  String.raw`^[\uFEFF \t]*(?:${BLOCK_TYPES})(?:[^\S\n]*(?:"[^"\n]*"|[“”][^“”\n]*[“”])|[^\S\n]+[\w-]+(?![\w-])){0,2}[^\S\n]*\{`,
  'm',
);
const JSON_BLOCK = new RegExp(String.raw`^\s*\[?\s*\{\s*"(?:${BLOCK_TYPES}|//)"\s*:`);

/** Tells inputs apart by content, since pasted text has no name. */
export function inputKind(text: string): InputKind {
  if (!/\S/.test(text)) return 'empty';
  if (text.includes('\0')) return 'binary';
  if (HCL_BLOCK.test(text)) return 'hcl';
  if (JSON_BLOCK.test(text)) return 'json';
  if (looksLikeDot(text)) return 'dot';
  return looksLikeCycleError(text) ? 'cycle-error' : 'other';
}

/** Whether a file found in a folder is worth reading. State and provider binaries never are. */
export function isInputPath(path: string): boolean {
  if (/(^|\/)(\.git|node_modules|\.terragrunt-cache|__MACOSX|\.terraform\/(?!modules\/)[^/]+)\//.test(path))
    return false;
  return isConfigurationPath(path) || isVariablesPath(path) || isManifestPath(path);
}
