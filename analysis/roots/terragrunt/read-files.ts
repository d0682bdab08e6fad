// What `read_terragrunt_config` means for a unit, besides the values that it gives.
import { folderOf, gap, spanOf, type Diagnostic, type Span } from '../../../parser/index.js';
import { isSensitive, stringOf, type Value } from '../../evaluate/index.js';
import { pathInWorkspace } from '../place.js';
import { folderOfUnitAt } from './dependencies.js';
import { enabledWaitOf, layerOf } from './layer.js';
import type { UnitContext, UnitDependency, UnitFile } from './model.js';
import { blocksOf } from './sections.js';
import { unitFileIn } from './stacked-files.js';
import { attributesIn, surePartsOf } from './sure-parts.js';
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
