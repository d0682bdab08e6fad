// `terraform init` installs a downloaded module in a folder that is named after its call.
import {
  childrenOf,
  createModuleLoader,
  joinPath,
  MANIFEST_PATH,
  parseAddress,
  printManifest,
  readManifest,
  relativePath,
  stepKey,
  type Configuration,
  type Expression,
  type ModuleLoader,
  type Scope,
} from '../../../parser/index.js';
import { attributesIn } from '../../editing/index.js';
import { FILE_FUNCTION } from '../../knowledge/index.js';
import type { Difference } from '../difference.js';
import type { Matching } from './matching.js';
import { renamingOf, type Readdresses, type Renaming } from './renaming.js';

const keyOf = (path: string): string =>
  parseAddress(path)
    .module.map(({ name }) => name)
    .join('.');

const renamedDownloads = ({ scopes }: Configuration, { newId }: Renaming): Scope[] =>
  [...scopes.values()].filter(({ downloaded, module, path }) => downloaded && module && newId(path) !== path);

/** The edited files, with each module that `before` had installed under its call's new name. */
export function reinstalled(edited: ModuleLoader, before: Configuration, readdresses: Readdresses): ModuleLoader {
  const renaming = renamingOf(readdresses);
  if (!renamedDownloads(before, renaming).length) return edited;
  const root = before.root.module?.folder ?? '.';
  const installed = readManifest(before.files, root);
  const folders = new Map<string, string>();
  for (const { path, module } of before.scopes.values())
    if (path && module && installed.has(keyOf(path)))
      folders.set(keyOf(renaming.newId(path)), relativePath(root, module.folder));
  const files = new Map(edited.files).set(joinPath(root, MANIFEST_PATH), printManifest(folders));
  return createModuleLoader(files, edited.modules);
}

/** Whether the text of `path.module` may end up in the value, which that of a file that is read does not. */
function keepsOwnPath(expression: Expression): boolean {
  if (expression.kind === 'reference' && expression.root === 'path') return stepKey(expression.steps[0]) === 'module';
  const readsFile = expression.kind === 'call' && FILE_FUNCTION.test(expression.name);
  return (readsFile ? expression.args.slice(1) : childrenOf(expression)).some(keepsOwnPath);
}

export function* movedDownloads(matching: Matching): Iterable<Difference> {
  for (const { path, module } of renamedDownloads(matching.before.configuration, matching)) {
    const written = module?.files.flatMap(({ parsed }) => parsed.blocks.flatMap(attributesIn)) ?? [];
    if (written.some(({ value }) => keepsOwnPath(value))) yield { kind: 'other-folder', id: path };
  }
}
