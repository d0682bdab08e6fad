// What follows from Terragrunt's running Terraform in a copy of the module, with the unit's folder laid over it.
import {
  distinct,
  gap,
  headerSpan,
  isWithinFolder,
  joinPath,
  resolveCalls,
  type Diagnostic,
} from '../../parser/index.js';
import type { DataFiles } from '../evaluate/index.js';
import { placeInUnit, writtenAt, type RootSource } from './root-source.js';

/** The files that the module's functions find. */
export function dataFilesOf(source: RootSource, dataFiles: DataFiles): DataFiles {
  const { unit } = source;
  const { text, search } = dataFiles;
  if (!unit) return dataFiles;
  const withText: DataFiles = {
    ...dataFiles,
    text(path) {
      const own = placeInUnit(source, path);
      const ownText = own !== undefined && unit.isCopied(own) ? text(own) : undefined;
      return ownText ?? text(path);
    },
  };
  if (!search) return withText;
  return {
    ...withText,
    search(folder, pattern, written) {
      const ofModule = search(folder, pattern, written);
      const own = placeInUnit(source, folder);
      if (own === undefined || ofModule.kind !== 'found') return ofModule;
      const ofUnit = search(own, pattern, written);
      if (ofUnit.kind !== 'found') return ofUnit;
      const copied = ofUnit.paths.filter((path) => unit.isCopied(joinPath(own, path)));
      return { kind: 'found', paths: distinct([...ofModule.paths, ...copied]).sort() };
    },
  };
}

/** Only the part of a `source` before `//` is copied, and a call that leads out of it finds nothing. */
export function callsOutOfCopy(source: RootSource): Diagnostic[] {
  const { loader, folder, variables, unit } = source;
  const top = unit?.copiedFolder;
  if (top === undefined || folder === undefined) return [];
  return resolveCalls(loader, folder, variables).flatMap(({ call, asked, module, folder: target }) => {
    const leadsUp = !!asked?.source.startsWith('../') && isWithinFolder(call.span.file, top);
    if (!leadsUp || !module || target === undefined || isWithinFolder(target, top)) return [];
    const message = `Terragrunt copies only \`${top}\`, so Terraform does not find this module. In \`terraform.source\`, put \`//\` after a folder that holds both.`;
    return [gap('error', message, writtenAt(source, headerSpan(call.block)))];
  });
}
