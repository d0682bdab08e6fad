// Terragrunt's own functions. Nothing is executed.
import {
  folderOf,
  isJsonPath,
  joinPath,
  parseHcl,
  parseHclJson,
  UNIT_FILE,
  VARIABLES_JSON,
} from '../../../parser/index.js';
import { constant, failure, list, mapping, OPAQUE, stringOf, truthOf, type Value } from '../../evaluate/index.js';
import { absolutePath, foldersAbove, pathBetween, pathInWorkspace } from '../place.js';
import { jsonOf } from './inputs.js';
import type { Standpoint, UnitContext, UnitFile } from './model.js';
import { environmentValue } from './process-environment.js';

/** Where a function is called. */
export interface Caller {
  readonly context: UnitContext;
  readonly file: UnitFile;
  readonly at: Standpoint;
  /** Another file, as `read_terragrunt_config` gives it. Undefined where there is none. */
  readonly read: (path: string) => Value | undefined;
}

/** Undefined leaves the call to Terraform's function of that name. */
type TerragruntFunction = (caller: Caller, args: readonly Value[]) => Value | undefined;

function absolute({ context }: Caller, path: string | undefined): Value {
  return path === undefined ? OPAQUE : constant(absolutePath(context.disk, path));
}

function between({ context }: Caller, from: string | undefined, to: string | undefined): Value {
  return from === undefined || to === undefined ? OPAQUE : constant(pathBetween(context.disk, from, to));
}

function pathOf({ context, at }: Caller, written: Value | undefined): string | undefined {
  const text = stringOf(written);
  return text === undefined ? undefined : pathInWorkspace(context.disk, at.folder, text);
}

function repositoryTop({ context: { disk, guesses } }: Caller): string {
  if (disk.isRepositoryAssumed) guesses.count++;
  return disk.repository;
}

/** The folder of the included file. Among several, `label` picks one. */
function parentFolder({ file }: Caller, label: Value | undefined): string | undefined {
  const includes = file.includes();
  if (!includes.length) return folderOf(file.path);
  const include = includes.find(({ block }) => includes.length === 1 || block.labels[0] === stringOf(label));
  return include?.file && folderOf(include.file.path);
}

export function findAbove({ disk, files }: UnitContext, start: string, name: string): string | undefined {
  const paths = foldersAbove(disk, start).map((folder) => joinPath(folder, name || UNIT_FILE));
  return paths.find((path) => files.isFile(path) || files.inputsBelow(path).length > 0);
}

const findInParentFolders: TerragruntFunction = (caller, [name, fallback]) => {
  const wanted = name ? stringOf(name) : UNIT_FILE;
  if (wanted === undefined) return OPAQUE;
  const found = findAbove(caller.context, caller.at.folder, wanted);
  if (found !== undefined) return absolute(caller, found);
  // Where no repository is seen, the file may lie above what was opened.
  return (
    fallback ?? (caller.context.disk.isRepositoryAssumed ? OPAQUE : failure('bad-arguments', 'find_in_parent_folders'))
  );
};

const readConfig: TerragruntFunction = (caller, [written, fallback]) => {
  const path = pathOf(caller, written);
  if (path === undefined) return OPAQUE;
  const { files } = caller.context;
  const config = caller.read(path);
  if (config) return config;
  if (files.isFile(path) || files.isOutside(path)) return OPAQUE;
  return fallback ?? failure('bad-arguments', 'read_terragrunt_config');
};

const readVariableFile: TerragruntFunction = (caller, [written]) => {
  const path = pathOf(caller, written);
  const text = path && caller.context.files.text(path);
  if (!path || text === undefined) return OPAQUE;
  const { attributes, diagnostics } = isJsonPath(path)
    ? parseHclJson(path, text, VARIABLES_JSON)
    : parseHcl(path, text);
  const fields = new Map([...attributes].map(([name, attribute]) => [name, caller.file.evaluate(attribute)]));
  const json = diagnostics.length ? undefined : jsonOf(mapping(fields, 'object'));
  return json === undefined ? OPAQUE : constant(json);
};

/** It tells of a file or its absence, which Terraform's own function of this name leaves open. */
const fileExists: TerragruntFunction = ({ context: { disk, files }, file }, [written]) => {
  const text = stringOf(written);
  if (text === undefined || text.startsWith('~')) return OPAQUE;
  const path = pathInWorkspace(disk, folderOf(file.path), text);
  return files.isOutside(path) ? OPAQUE : constant(files.isFile(path));
};

/** `try` may catch the lack of a file. */
const readText: TerragruntFunction = (caller, args) =>
  truthOf(fileExists(caller, args)) === false ? failure('bad-arguments', 'file') : undefined;

const commands =
  (...names: string[]): TerragruntFunction =>
  () =>
    list(names.map(constant), 'list');

/** Only a run can tell what these give. */
const UNTOLD = [
  'run_cmd',
  'sops_decrypt_file',
  'get_platform',
  'get_working_dir',
  'get_terraform_command',
  'get_terraform_cli_args',
  'get_aws_account_alias',
  'get_aws_account_id',
  'get_aws_caller_identity_arn',
  'get_aws_caller_identity_user_id',
  'get_default_retryable_errors',
  'mark_glob_as_read',
  'constraint_check',
  'deep_merge',
];

export const FUNCTIONS: ReadonlyMap<string, TerragruntFunction> = new Map([
  ...UNTOLD.map((name): [string, TerragruntFunction] => [name, () => OPAQUE]),
  ...Object.entries<TerragruntFunction>({
    abspath: (caller, [written]) => absolute(caller, pathOf(caller, written)),
    file: readText,
    fileexists: fileExists,
    find_in_parent_folders: findInParentFolders,
    get_env: ({ context }, [name, fallback]) => environmentValue(context, stringOf(name), stringOf(fallback)),
    get_original_terragrunt_dir: (caller) => absolute(caller, caller.context.unit),
    get_parent_terragrunt_dir: (caller, [label]) => absolute(caller, parentFolder(caller, label)),
    get_path_from_repo_root: (caller) => between(caller, repositoryTop(caller), caller.at.folder),
    get_path_to_repo_root: (caller) => between(caller, caller.at.folder, repositoryTop(caller)),
    get_repo_root: (caller) => absolute(caller, repositoryTop(caller)),
    get_terraform_commands_that_need_input: commands('apply', 'import', 'init', 'plan', 'refresh'),
    get_terraform_commands_that_need_locking: commands(
      'apply',
      'destroy',
      'import',
      'plan',
      'refresh',
      'taint',
      'untaint',
    ),
    get_terraform_commands_that_need_parallelism: commands('apply', 'plan', 'destroy'),
    get_terraform_commands_that_need_vars: commands('apply', 'console', 'destroy', 'import', 'plan', 'push', 'refresh'),
    get_terragrunt_dir: (caller) => absolute(caller, caller.at.folder),
    get_terragrunt_source_cli_flag: () => constant(''),
    mark_as_read: (_, [path]) => path ?? OPAQUE,
    path_relative_from_include: (caller, [label]) => between(caller, caller.at.folder, parentFolder(caller, label)),
    path_relative_to_include: (caller, [label]) => between(caller, parentFolder(caller, label), caller.at.folder),
    read_terragrunt_config: readConfig,
    read_tfvars_file: readVariableFile,
  }),
]);
