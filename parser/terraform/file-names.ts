import { fileName } from '../source/index.js';

export const MANIFEST_PATH = '.terraform/modules/modules.json';

export function isConfigurationPath(path: string): boolean {
  return /\.(tf|tofu)(\.json)?$/.test(path) && !fileName(path).startsWith('.');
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

export function isManifestPath(path: string): boolean {
  return path === MANIFEST_PATH || path.endsWith(`/${MANIFEST_PATH}`);
}

/** A folder's files in load order. A `.tofu` file replaces the `.tf` file of the same name. */
export function effectivePaths(paths: readonly string[]): string[] {
  const present = new Set(paths);
  return paths
    .filter((path) => !/\.tf(\.json)?$/.test(path) || !present.has(path.replace(/\.tf(\.json)?$/, '.tofu$1')))
    .sort();
}
