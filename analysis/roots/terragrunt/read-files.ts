// What the files that a unit looks for and reads mean for it, besides the values that they give.
import { folderOf, gap, spanOf, textOf, type Diagnostic, type Span } from '../../../parser/index.js';
import { attributesIn } from '../../editing/index.js';
import { isSensitive, stringOf, type Value } from '../../evaluate/index.js';
import { pathInWorkspace } from '../place.js';
import { folderOfUnitAt } from './dependencies.js';
import { findAbove } from './functions.js';
import { enabledWaitOf, layerOf } from './layer.js';
import type { UnitContext, UnitDependency, UnitFile } from './model.js';
import { blocksOf, localsOf } from './sections.js';
import { unitFileIn } from './stacked-files.js';
import { surePartsOf } from '../sure-parts.js';
import { isValuesFile, openUnitFile } from './unit-file.js';

/** A call that is surely made, of a path that can be told. */
interface Read {
  readonly path: string;
  readonly span: Span;
  readonly hasFallback: boolean;
}

function pathFrom({ disk }: UnitContext, folder: string, value: Value): string | undefined {
  const written = isSensitive(value) ? undefined : stringOf(value);
  return written === undefined ? undefined : pathInWorkspace(disk, folder, written);
}

export function readsIn(context: UnitContext, file: UnitFile): Read[] {
  return attributesIn(file.parsed).flatMap((attribute) =>
    surePartsOf(attribute.value).flatMap((part) => {
      const [argument, fallback] = part.kind === 'call' && part.name === 'read_terragrunt_config' ? part.args : [];
      const asked = argument && pathFrom(context, context.unit, file.evaluate({ ...attribute, value: argument }));
      if (asked === undefined || isValuesFile(asked)) return [];
      const path = unitFileIn(context.files, asked) ?? asked;
      return [{ path, span: spanOf(attribute.file, part), hasFallback: !!fallback }];
    }),
  );
}

export function missingFileGaps({ files }: UnitContext, { path, span, hasFallback }: Read): Diagnostic[] {
  if (hasFallback || files.isFile(path)) return [];
  const message = `\`read_terragrunt_config\` names \`${path}\`, which is not among these files. Terragrunt fails without it.`;
  return [gap('warning', message, span)];
}

/** Those in `locals`. A block whose path is not found has a gap of its own. */
export function failedSearchGaps(context: UnitContext, file: UnitFile): Diagnostic[] {
  return [...localsOf(file.parsed).values()].flatMap((local) =>
    surePartsOf(local.value).flatMap((part) => {
      const [argument, fallback] = part.kind === 'call' && part.name === 'find_in_parent_folders' ? part.args : [];
      const name = argument && !fallback ? textOf(argument) : undefined;
      if (name === undefined || findAbove(context, context.unit, name) !== undefined) return [];
      const message = `No \`${name}\` is found above the unit, and Terragrunt fails without it. Add it, or open a folder that holds it too.`;
      return [gap('warning', message, spanOf(local.file, part))];
    }),
  );
}

/** Terragrunt fetches the outputs of a read file's `dependency` blocks, and leaves them out of its order. */
export function dependenciesBehind(context: UnitContext, { path }: Read): UnitDependency[] {
  const folder = folderOf(path);
  const file = openUnitFile(context, path, { folder, isIncluded: false, depth: 1 });
  if (!file || !blocksOf(file.parsed, 'dependency').length) return [];
  const fetched = [...layerOf(file).dependencyBlocks].filter(([, block]) => !block.get('skip_outputs'));
  return fetched.flatMap(enabledWaitOf).flatMap(({ path: written, ...wait }) => {
    const target = pathFrom(context, folder, written);
    return target === undefined ? [] : [{ ...wait, folder: folderOfUnitAt(target) }];
  });
}
