import { stepKey, type Expression } from '../hcl/index.js';
import { derivedOf, joinPath, remembered } from '../source/index.js';
import { isDeclaredSensitive } from './blocks.js';
import type { Declaration, Module } from './model.js';

/** What a module call asks for. */
export interface ModuleSource {
  readonly source: string;
  readonly version?: string | undefined;
}

/** The text that a variable is given before anything is planned: undefined for none, and null where it cannot be told. */
export type VariableText = (name: string) => string | null | undefined;

/** Locals that each repeat the one before would otherwise never end. */
const MOST_STEPS = 500;
/** No path or address is longer. */
const LONGEST_TEXT = 4096;

function joinParts(parts: readonly Expression[], textOf: (part: Expression) => string | undefined): string | undefined {
  let whole = '';
  for (const part of parts) {
    const text = textOf(part);
    if (text === undefined || whole.length + text.length > LONGEST_TEXT) return undefined;
    whole += text;
  }
  return whole;
}

/** Text made of literals, local values and variables, which is all that `source` and `version` may be. */
export function constantText(
  module: Module,
  expression: Expression | undefined,
  given?: VariableText,
  budget = { steps: MOST_STEPS },
): string | undefined {
  if (!expression || --budget.steps < 0) return undefined;
  const inner = (part: Expression | undefined): string | undefined => constantText(module, part, given, budget);
  if (expression.kind === 'literal') return expression.value === null ? undefined : String(expression.value);
  if (expression.kind === 'template') return joinParts(expression.parts, inner);
  if (expression.kind !== 'reference' || expression.steps.length !== 1) return undefined;
  const name = String(stepKey(expression.steps[0]));
  const declaration = module.declarations.get(`${expression.root}.${name}`);
  if (declaration?.kind === 'local') return inner(declaration.value?.value);
  if (declaration?.kind !== 'variable') return undefined;
  // Terraform refuses a sensitive value here, and the text would be shown.
  if (isDeclaredSensitive(declaration)) return undefined;
  const text = given?.(name);
  return text === undefined ? inner(declaration.block.attributes.get('default')?.value) : (text ?? undefined);
}

export function sourceOfCall(
  module: Module,
  { kind, block }: Declaration,
  given?: VariableText,
): ModuleSource | undefined {
  const argument = (name: string): string | undefined => constantText(module, block.attributes.get(name)?.value, given);
  const source = kind === 'module' ? argument('source') : undefined;
  return source === undefined ? undefined : { source, version: argument('version') };
}

export function isLocalSource(source: string): boolean {
  return /^\.\.?([/\\]|$)/.test(source);
}

/** The folder inside a downloaded package that a source names after `//`. */
export const subfolderOf = (source: string): string => /[^:]\/\/([^?]*)/.exec(source)?.[1] ?? '';

const foldersBySource = (): Map<string, string> => new Map();

/** Where a relative source leads. Each search for roots and each build asks for every call, so it is kept. */
export function folderOfSource(module: Module, source: string): string {
  return remembered(derivedOf(module, foldersBySource), source, () => joinPath(module.realFolder, source));
}

/** The folder that a module call names by a relative path; undefined for any other source. */
export function localSourceFolder(module: Module, call: Declaration): string | undefined {
  const { source } = sourceOfCall(module, call) ?? {};
  return source && isLocalSource(source) ? folderOfSource(module, source) : undefined;
}
