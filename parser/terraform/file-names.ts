import { fileName } from '../source/index.js';

export const MANIFEST_PATH = '.terraform/modules/modules.json';

export function isConfigurationPath(path: string): boolean {
  return /\.(tf|tofu)(\.json)?$/.test(path) && !fileName(path).startsWith('.');
}

export const UNIT_FILE = 'terragrunt.hcl';

/** What a unit's own file may be called. The first that is there counts. */
export const UNIT_FILES = [`${UNIT_FILE}.json`, UNIT_FILE];

export const STACK_FILE = 'terragrunt.stack.hcl';

/** Where a stack generates its units. */
export const STACK_FOLDER = '.terragrunt-stack';

export const isUnitPath = (path: string): boolean => UNIT_FILES.includes(fileName(path));

/** A unit's own file or a stack's, from which Terragrunt finds all others. */
export const isTerragruntEntry = (path: string): boolean => isUnitPath(path) || fileName(path) === STACK_FILE;

/** Such a file, or one that it may include. */
export function isTerragruntPath(path: string): boolean {
  return (
    /\.hcl(\.json)?$/.test(path) &&
    !/^\.|\.(tftest|tofutest|tfmock|pkr|pkrvars|nomad)\.hcl(\.json)?$/.test(fileName(path))
  );
}

/** Configuration that another tool has yet to render, such as `providers.tf.j2`. */
export function isConfigurationTemplate(path: string): boolean {
  return /\.(tf|tofu)(\.json)?\.(tftpl|tpl|tmpl|template|gotmpl|j2|jinja2?|erb|ejs|hbs|mustache|liquid|njk|tera|mako|m4|envsubst|in)$/.test(
    path,
  );
}

/** Whether it was fetched or given as evidence, and so is neither a root nor the user's to edit. */
export function isBorrowedPath(path: string): boolean {
  return /(^|\/)\.(terraform|unknot)\//.test(path);
}

export function isJsonPath(path: string): boolean {
  return path.endsWith('.json');
}

export function isOverridePath(path: string): boolean {
  return /(^|[/_])override\.(tf|tofu)(\.json)?$/.test(path);
}

/** The variable files that Terraform loads without being told to. */
export function isVariablesPath(path: string): boolean {
  return /((^|\/)terraform|\.auto)\.tfvars(\.json)?$/.test(path);
}

export const LOCK_FILE = '.terraform.lock.hcl';

export function isLockPath(path: string): boolean {
  return fileName(path) === LOCK_FILE && !isBorrowedPath(path);
}

export function isManifestPath(path: string): boolean {
  return path === MANIFEST_PATH || path.endsWith(`/${MANIFEST_PATH}`);
}

/** A folder's files in load order. A `.tofu` file replaces the `.tf` file of the same name. */
export function effectivePaths(paths: readonly string[]): string[] {
  if (!paths.some((path) => path.includes('.tofu'))) return paths.toSorted();
  const present = new Set(paths);
  return paths
    .filter((path) => !/\.tf(\.json)?$/.test(path) || !present.has(path.replace(/\.tf(\.json)?$/, '.tofu$1')))
    .sort();
}
