import picomatch from 'picomatch/posix';
import { fileName, folderOf, gap, isLockPath, type ModuleSource } from '../../../parser/index.js';
import { unwrap } from '../../editing/index.js';
import { stringOf } from '../../evaluate/index.js';
import { pathBetween, pathInWorkspace } from '../place.js';
import type { Layer } from './layer.js';
import type { Setting, UnitContext, UnitModule } from './model.js';
import { itemsIn } from './sections.js';

/** Terragrunt writes a registry module as `tfr://HOST/NAMESPACE/NAME/PROVIDER?version=…`. */
function remoteSourceOf(written: string): ModuleSource {
  const [, source, version] = /^tfr:\/\/\/?(.*)\?version=(.*)$/.exec(written) ?? [];
  return source ? { source, version } : { source: written };
}

export const isRemote = (source: string): boolean => /::|:\/\/|^git@|^[\w-]+(\.[\w-]+)+\//.test(source);

/** Where a run picks between a release and the working copy, the working copy is what can be checked. */
function localBranchOf({ expression, evaluate }: Setting): string | undefined {
  if (!expression) return undefined;
  const [sole, another] = expression.kind === 'template' ? expression.parts : [expression];
  const inner = unwrap(sole && !another ? sole : expression);
  const branches = inner.kind === 'conditional' ? [inner.whenTrue, inner.whenFalse] : [];
  return branches.map((branch) => stringOf(evaluate(branch))).find((text) => text !== undefined && !isRemote(text));
}

function sourceOf({ diagnostics }: UnitContext, layer: Layer): string | undefined {
  const source = layer.source();
  if (!source) return '.';
  const written = stringOf(source.value);
  if (written !== undefined) return written;
  const branch = localBranchOf(source);
  const message =
    'Only Terragrunt can work out which `source` this is. The first local one is checked, and the other is not.';
  if (branch !== undefined) diagnostics.push(gap('warning', message, source.span));
  return branch;
}

function matcherOf({ diagnostics }: UnitContext, { copyRules }: Layer, name: string): (path: string) => boolean {
  const patterns = copyRules.flatMap((rules) => itemsIn(rules.get(name)));
  const untold = patterns.find(({ value }) => stringOf(value) === undefined);
  const message = `Only Terragrunt can work out \`${name}\`, so it is not known which files Terraform gets.`;
  if (untold) diagnostics.push(gap('warning', message, untold.span));
  const globs = patterns.flatMap(({ value }) => stringOf(value) || []);
  const matches = picomatch(globs, { dot: true, noextglob: true, nonegate: true });
  return (path) => matches(path);
}

export function moduleOf(context: UnitContext, layer: Layer): UnitModule {
  const { disk, files, unit } = context;
  const written = sourceOf(context, layer)?.replace(/^file:\/\//, '');
  const local = written === undefined || isRemote(written) ? undefined : written.replace(/\?.*/, '');
  const moduleFolder = local === undefined ? undefined : files.originalFolderOf(pathInWorkspace(disk, unit, local));
  const copiedFolder =
    local === undefined || !layer.source()
      ? undefined
      : files.originalFolderOf(pathInWorkspace(disk, unit, local.replace(/\/\/.*/, '')));
  const remoteSource = written !== undefined && isRemote(written) ? remoteSourceOf(written) : undefined;

  const isIncluded = matcherOf(context, layer, 'include_in_copy');
  const isExcluded = matcherOf(context, layer, 'exclude_from_copy');
  const filesFolder = files.originalFolderOf(unit);
  const isCopied = (path: string): boolean => {
    const isOfModule = folderOf(path) === moduleFolder;
    const inCopy = isOfModule ? fileName(path) : pathBetween(disk, filesFolder, path);
    // A pattern starts at the folder that is copied.
    const name = isOfModule && copiedFolder !== undefined ? pathBetween(disk, copiedFolder, path) : inCopy;
    if (isIncluded(name)) return true;
    const isHidden = /(^|\/)\./.test(inCopy) && !isLockPath(path);
    return !isExcluded(name) && !isHidden;
  };
  return { moduleFolder, copiedFolder, remoteSource, isCopied };
}
