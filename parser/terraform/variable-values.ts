import { asReference, parseExpression, parseHcl, parseHclJson, type Attribute, type Primitive } from '../hcl/index.js';
import { fileName, remark, type Diagnostic, type Files } from '../source/index.js';
import { isJsonPath, isVariablesPath } from './file-names.js';
import { VARIABLES_JSON } from './json-schema.js';
import { textOf } from './meta-arguments.js';
import type { Declaration, Module, ModuleLoader } from './model.js';

/** A `-var-file`, by its path in the workspace, or a `-var`. A string is read as Terraform reads what follows `NAME=`. */
export type VariableSetting = { readonly file: string } | { readonly name: string; readonly value: Primitive };

export interface VariableValues {
  readonly values: ReadonlyMap<string, Attribute>;
  readonly diagnostics: readonly Diagnostic[];
}

/** What git-crypt, SOPS, Ansible Vault, age and PGP leave in a file that has not been unlocked. */
const ENCRYPTED =
  /\0|ENC\[AES256_GCM,|^\$ANSIBLE_VAULT;|^age-encryption\.org\/|^-----BEGIN (PGP MESSAGE|AGE ENCRYPTED)/;

function skipped(message: string, file?: string): VariableValues {
  const span = file === undefined ? undefined : { file, start: 0, end: 0 };
  return { values: new Map(), diagnostics: [remark('warning', message, span)] };
}

function readFile(files: Files, path: string): VariableValues {
  const text = files.get(path);
  if (text === undefined) return skipped(`${path} is not among the open files, so its values are not used.`);
  if (ENCRYPTED.test(text)) {
    return skipped(`${path} is encrypted or binary, so its values are not used. Unlock it to have them count.`, path);
  }
  const { attributes, diagnostics } = isJsonPath(path)
    ? parseHclJson(path, text, VARIABLES_JSON)
    : parseHcl(path, text);
  // The parser's own messages quote what it found, which may be a sensitive value.
  const message = `${path} has a syntax error here, so some of its values are not used.`;
  return { values: attributes, diagnostics: diagnostics.map((each) => ({ ...each, message, hidesEdges: false })) };
}

function takesPlainText({ block }: Declaration): boolean {
  const type = block.attributes.get('type')?.value;
  return !type || ['string', 'number', 'bool'].includes(textOf(type) ?? asReference(type)?.root ?? '');
}

function readFlag(root: Module | undefined, name: string, given: Primitive): VariableValues {
  const variable = root?.declarations.get(`var.${name}`);
  if (!variable) {
    const message = `A value is given for \`${name}\`, but the root module has no such variable.`;
    return { values: new Map(), diagnostics: [{ ...remark('warning', message), code: 'unused-value' }] };
  }
  const isExpression = typeof given === 'string' && !takesPlainText(variable);
  const value = isExpression ? parseExpression(given) : ({ kind: 'literal', start: 0, end: 0, value: given } as const);
  if (!value) return skipped(`The value given for \`${name}\` is not a valid expression, so it is not used.`);
  const { file, start, end } = variable.span;
  return { values: new Map([[name, { file, start, end, name, value }]]), diagnostics: [] };
}

/** `terraform.tfvars`, and then `*.auto.tfvars` in name order. */
function automaticFiles(loader: ModuleLoader, folder: string): VariableSetting[] {
  const isAuto = (path: string): number => Number(fileName(path).includes('.auto.'));
  return loader
    .pathsIn(folder)
    .filter(isVariablesPath)
    .sort()
    .sort((a, b) => isAuto(a) - isAuto(b))
    .map((file) => ({ file }));
}

/** The root's variable values: the files that Terraform loads by itself, then `settings`. The last value wins. */
export function readVariableValues(
  loader: ModuleLoader,
  root: Module | undefined,
  settings: readonly VariableSetting[] = [],
): VariableValues {
  const parts = [...automaticFiles(loader, root?.folder ?? '.'), ...settings].map((setting) =>
    'file' in setting ? readFile(loader.files, setting.file) : readFlag(root, setting.name, setting.value),
  );
  return {
    values: new Map(parts.flatMap(({ values }) => [...values])),
    diagnostics: parts.flatMap(({ diagnostics }) => diagnostics),
  };
}
