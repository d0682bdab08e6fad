import {
  asReference,
  parseExpression,
  parseHcl,
  parseHclJson,
  type Attribute,
  type Expression,
  type Primitive,
} from '../hcl/index.js';
import { fileName, gap, remark, type Diagnostic, type Files } from '../source/index.js';
import { isJsonPath, isVariablesPath } from './file-names.js';
import { VARIABLES_JSON } from './json-schema.js';
import { textOf } from './blocks.js';
import type { Declaration, Module, ModuleLoader } from './model.js';

/** A `-var` or a `TF_VAR_NAME`. A string is read as Terraform reads what follows `NAME=`. */
interface NamedValue {
  readonly name: string;
  /** Undefined for a value that Terraform is given, and that cannot be told from here. */
  readonly value: Primitive | undefined;
  /** Every file and flag goes before such a value, and its variable need not exist. */
  readonly isFromEnvironment?: boolean;
}

/** A `-var-file`, by its path in the workspace, or one value. */
export type VariableSetting = { readonly file: string } | NamedValue;

/** Source for a value that Terraform has at plan time, and that no reading of the source can tell. */
export const UNTOLD_VALUE = 'path.cwd';

export const isFromEnvironment = (setting: VariableSetting): boolean =>
  'name' in setting && setting.isFromEnvironment === true;

/** The `TF_VAR_NAME` entries of an environment. */
export function environmentSettings(entries: Iterable<readonly [string, string | undefined]>): NamedValue[] {
  return [...entries].flatMap(([key, value]) => {
    const name = /^TF_VAR_(.+)/.exec(key)?.[1];
    return name ? [{ name, value, isFromEnvironment: true }] : [];
  });
}

export interface VariableValues {
  readonly values: ReadonlyMap<string, Attribute>;
  readonly diagnostics: readonly Diagnostic[];
}

/** What git-crypt, SOPS, Ansible Vault, age and PGP leave in a file that has not been unlocked. */
const ENCRYPTED =
  /\0|ENC\[AES256_GCM,|^\$ANSIBLE_VAULT;|^age-encryption\.org\/|^-----BEGIN (PGP MESSAGE|AGE ENCRYPTED)/;

const NO_VALUES: VariableValues = { values: new Map(), diagnostics: [] };

/** A value may decide a `count` or a module's `source`, and so whether there is a cycle. */
function skipped(message: string, file?: string): VariableValues {
  const span = file === undefined ? undefined : { file, start: 0, end: 0 };
  return { values: new Map(), diagnostics: [gap('warning', message, span)] };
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
  return { values: attributes, diagnostics: diagnostics.map(({ severity, span }) => gap(severity, message, span)) };
}

function takesPlainText({ block }: Declaration): boolean {
  const type = block.attributes.get('type')?.value;
  return !type || ['string', 'number', 'bool'].includes(textOf(type) ?? asReference(type)?.root ?? '');
}

function expressionOf(variable: Declaration, given: NamedValue['value']): Expression | undefined {
  if (given === undefined) return parseExpression(UNTOLD_VALUE);
  if (typeof given === 'string' && !takesPlainText(variable)) return parseExpression(given);
  return { kind: 'literal', start: 0, end: 0, value: given };
}

function readValue(root: Module | undefined, setting: NamedValue): VariableValues {
  const { name } = setting;
  const variable = root?.declarations.get(`var.${name}`);
  if (!variable) {
    if (setting.isFromEnvironment) return NO_VALUES;
    const message = `A value is given for \`${name}\`, but the root module has no such variable.`;
    return { values: new Map(), diagnostics: [{ ...remark('warning', message), code: 'unused-value' }] };
  }
  const value = expressionOf(variable, setting.value);
  const subject = setting.isFromEnvironment ? `\`TF_VAR_${name}\`` : `The value given for \`${name}\``;
  if (!value) return skipped(`${subject} is not a valid expression, so it is not used.`);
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

/** The root's variable values: the environment, the files that Terraform loads by itself, then flags. The last one wins. */
export function readVariableValues(
  loader: ModuleLoader,
  root: Module | undefined,
  settings: readonly VariableSetting[] = [],
): VariableValues {
  const ranked = [
    ...settings.filter(isFromEnvironment),
    ...automaticFiles(loader, root?.folder ?? '.'),
    ...settings.filter((setting) => !isFromEnvironment(setting)),
  ];
  const values = new Map<string, Attribute>();
  const diagnostics: Diagnostic[] = [];
  for (const setting of ranked.toReversed()) {
    // Terraform never parses a value that another replaces.
    if ('name' in setting && values.has(setting.name)) continue;
    const part = 'file' in setting ? readFile(loader.files, setting.file) : readValue(root, setting);
    for (const [name, value] of part.values) if (!values.has(name)) values.set(name, value);
    diagnostics.unshift(...part.diagnostics);
  }
  return { values, diagnostics };
}
