import {
  fileName,
  isBorrowedPath,
  isConfigurationTemplate,
  isInputPath,
  isLockPath,
  isTerragruntEntry,
  isTerragruntPath,
} from '../../parser/index.js';

export const SETTINGS_FILE_NAME = 'unknot.config.json';

export const isSettingsPath = (path: string): boolean => fileName(path) === SETTINGS_FILE_NAME;

/** Whether or not Terraform loads it without being told to. */
export const isVariablesFile = (path: string): boolean => /\.tfvars(\.json)?$/.test(path);

export const isTemplatePath = (path: string): boolean =>
  /\.(tftpl|tpl|tmpl|template)(\.\w+)?$/.test(path) || isConfigurationTemplate(path);

export const isOutlinePath = (path: string): boolean => path.endsWith('plan-outline.json');

/** Paths end up in patches and zips, so none may lead out of its folder. */
export function isSafePath(path: string): boolean {
  return (
    path.length < 1000 &&
    !/[\p{Cc}\\]/u.test(path) &&
    path.split('/').every((part) => part !== '' && part !== '.' && part !== '..')
  );
}

/** Not `.git`, `node_modules`, provider binaries and their like. */
export const mayHoldInputs = (folder: string): boolean => isInputPath(`${folder}/main.tf`);

/** Downloaded modules are read when a call leads to them, so `.terraform` is not searched for roots. */
export const isSearched = (name: string): boolean => !isBorrowedPath(`${name}/`) && mayHoldInputs(name);

/** Terragrunt's other files are read when a unit asks for them. */
export function isPartOfModule(name: string): boolean {
  if (isLockPath(name) || isConfigurationTemplate(name)) return true;
  return isInputPath(name) && (!isTerragruntPath(name) || isTerragruntEntry(name));
}

/** Whether a module is not whole without it. */
export const isSourceOfModule = (path: string): boolean => isInputPath(path) && isPartOfModule(fileName(path));

/** What the user may turn to later in the page, which cannot go back to the folder for it. */
export function isWorthKeeping(path: string): boolean {
  return (
    isInputPath(path) ||
    isLockPath(path) ||
    isVariablesFile(path) ||
    isSettingsPath(path) ||
    isConfigurationTemplate(path)
  );
}

export const isPlanPath = (path: string): boolean => /(^|[/._-])(tf)?plan(\.(json|out|bin))?$/i.test(path);

export const isStatePath = (path: string): boolean => /\.tfstate(\.backup)?$/.test(path);
