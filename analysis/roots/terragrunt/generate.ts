import { isAbsolute } from 'pathe';
import {
  gap,
  isConfigurationPath,
  isJsonPath,
  isVariablesPath,
  isWithinFolder,
  joinPath,
  parseHcl,
  textOf,
  UNTOLD_VALUE,
  type Block,
} from '../../../parser/index.js';
import { truthOf } from '../../evaluate/index.js';
import { pathBetween } from '../place.js';
import type { Layer } from './layer.js';
import { IF_EXISTS, type GeneratedFile, type Section, type UnitContext } from './model.js';
import { piecesOf, textIn } from './sections.js';

/** Whether Terraform reads a file of this name without being told to. */
export const isLoaded = (name: string): boolean => isConfigurationPath(name) || isVariablesPath(name);

function endsInsideQuotes(text: string): boolean {
  const lastLine = text.slice(text.lastIndexOf('\n') + 1).replace(/\\./g, '');
  return lastLine.split('"').length % 2 === 0;
}

/** HCL with a stand-in for each piece that only Terragrunt can work out. */
function withStandIns(pieces: readonly (string | undefined)[]): string {
  let text = '';
  for (const piece of pieces) text += piece ?? (endsInsideQuotes(text) ? `\${${UNTOLD_VALUE}}` : UNTOLD_VALUE);
  return text;
}

function hasUntoldAlias({ type, attributes }: Block): boolean {
  return type === 'provider' && attributes.has('alias') && textOf(attributes.get('alias')?.value) === undefined;
}

/** Undefined where it cannot be told what the text declares. */
function contentsOf(block: Section, name: string): string | undefined {
  const contents = block.get('contents');
  const pieces = contents ? piecesOf(contents) : [undefined];
  if (!pieces.includes(undefined)) return pieces.join('');
  if (isJsonPath(name)) return undefined;
  const text = withStandIns(pieces);
  const { diagnostics, blocks } = parseHcl(name, text);
  return diagnostics.length || blocks.some(hasUntoldAlias) ? undefined : text;
}

/** What is written into the unit's own folder is copied from there. */
export function nameOf({ disk, unit }: UnitContext, block: Section): string | undefined {
  const path = textIn(block, 'path');
  if (path === undefined) return undefined;
  return isAbsolute(path) ? pathBetween(disk, unit, path) : joinPath(path);
}

export function ifExistsOf(block: Section): GeneratedFile['ifExists'] | undefined {
  const written = block.get('if_exists') ? textIn(block, 'if_exists') : 'error';
  return IF_EXISTS.find((each) => each === written);
}

/** No file for a block that writes none, and undefined for one whose effect cannot be told. */
function filesOf(block: Section, name: string): GeneratedFile[] | undefined {
  const { span } = block;
  const disable = block.get('disable');
  const isDisabled = disable ? truthOf(disable.value) : false;
  if (isDisabled) {
    const removes = textIn(block, 'if_disabled') === 'remove';
    return removes ? [{ name, text: isJsonPath(name) ? '{}' : '', span, ifExists: 'overwrite' }] : [];
  }
  const ifExists = ifExistsOf(block);
  const text = contentsOf(block, name);
  const isTold = isDisabled === false && isWithinFolder(name, '.');
  return isTold && ifExists && text !== undefined ? [{ name, text, span, ifExists }] : undefined;
}

export interface Generated {
  readonly files: readonly GeneratedFile[];
  /** Whether these are all that Terraform loads. */
  readonly isWhole: boolean;
}

export function generatedBy(context: UnitContext, { generate, generatedTwice }: Layer): Generated {
  for (const [name, { span }] of generatedTwice) {
    const message = `Another \`generate\` is named \`${name}\` too, so Terragrunt fails. Rename or remove one. Only a \`deep\` include's can be replaced.`;
    context.diagnostics.push(gap('error', message, span));
  }
  const files: GeneratedFile[] = [];
  let isWhole = true;
  for (const block of generate.values()) {
    const name = nameOf(context, block);
    const written = name === undefined ? undefined : filesOf(block, name);
    files.push(...(written ?? []));
    if (written || (name !== undefined && !isLoaded(name))) continue;
    isWhole = false;
    const holds = name && isVariablesPath(name) ? 'any value' : 'any provider or other declaration';
    const message = `Only Terragrunt can work out what this \`generate\` writes. It may hold ${holds}.`;
    context.diagnostics.push(gap('warning', message, block.span));
  }
  return { files, isWhole };
}
