import { gap, headerSpan, joinPath, type Diagnostic, type Span } from '../../../parser/index.js';
import { OPAQUE } from '../../evaluate/index.js';
import { distinctDiagnostics } from '../diagnostics.js';
import { dependenciesOf, mayBeExcluded } from './dependencies.js';
import { extraArgumentsOf } from './extra-arguments.js';
import { mergedFeatures } from './features.js';
import { generatedBy, isLoaded } from './generate.js';
import { hookGaps } from './hooks.js';
import { inputsOf, nullInputsFile } from './inputs.js';
import { blockWaitsOf } from './layer.js';
import { mergeIncludes } from './merge.js';
import type { Repository, Unit, UnitContext, UnitFile } from './model.js';
import { moduleOf } from './module.js';
import { outputUsesOf } from './output-uses.js';
import { remarksOnOverrides, sourceOverrideGaps } from './process-environment.js';
import { dependenciesBehind, failedSearchGaps, missingFileGaps, readsIn } from './read-files.js';
import { faultsInReferences } from './references.js';
import { stateOf } from './remote-state.js';
import { faultsIn, UNIT_SHAPE } from './schema.js';
import { blocksOf } from './sections.js';
import { unitFileIn } from './stacked-files.js';
import { contextOf, openUnitFile } from './unit-file.js';

const AUTO_INCLUDE_FILE = 'terragrunt.autoinclude.hcl';

const startOf = (file: string): Span => ({ file, start: 0, end: 0 });

function faultsInFiles({ files, unit }: UnitContext, merged: readonly UnitFile[]): Diagnostic[] {
  const faults = merged.flatMap(({ path, parsed }) => faultsIn(files.originalOf(path), parsed, UNIT_SHAPE));
  for (const block of merged.slice(1).flatMap(({ parsed }) => blocksOf(parsed, 'include')))
    faults.push(gap('error', 'Terragrunt allows no `include` in a file that is itself included.', headerSpan(block)));
  const autoInclude = joinPath(unit, AUTO_INCLUDE_FILE);
  if (files.text(autoInclude) !== undefined)
    faults.push(
      gap(
        'warning',
        `${AUTO_INCLUDE_FILE} is not read, so what it adds is not known.`,
        startOf(files.originalOf(autoInclude)),
      ),
    );
  return faults;
}

/** Undefined where the folder holds no unit. */
export function readUnit(repository: Repository, folder: string): Unit | undefined {
  const ordering = contextOf(repository, folder);
  const { files, guesses, diagnostics } = ordering;
  const path = unitFileIn(files, folder);
  const own = path && openUnitFile(ordering, path);
  if (!own) return undefined;

  const includes = own.includes().flatMap(({ file }) => file?.path ?? []);
  // An include that is found bears the guess out, and one that is not is a gap anyway.
  const guessesForIncludes = guesses.count;
  const forOrder = mergeIncludes(own);
  const context = { ...ordering, features: mergedFeatures(forOrder.files) };
  const reopened = context.features.size ? openUnitFile(context, path) : undefined;
  const { layer, files: merged, gaps } = reopened ? mergeIncludes(reopened) : forOrder;
  diagnostics.push(...faultsInFiles(context, merged), ...gaps);
  const waits = [...blockWaitsOf(forOrder.layer), ...(forOrder.layer.waits ?? []), ...blockWaitsOf(layer)];
  const dependencies = dependenciesOf(context, waits, guesses.count > guessesForIncludes);
  const [orderGap] = diagnostics;

  const generated = generatedBy(context, layer);
  const state = stateOf(context, layer);
  const restsOnGuess = guesses.count > guessesForIncludes;

  const module = moduleOf(context, layer);
  const inputs = layer.inputs();
  const ofHooks = hookGaps(context, layer, module.moduleFolder);
  const extra = extraArgumentsOf(context, layer, { moduleFolder: module.moduleFolder, generated: generated.files });
  const span = startOf(files.originalOf(own.path));

  const reads = merged.flatMap((file) => readsIn(context, file));
  const unordered = reads.flatMap((read) => dependenciesBehind(context, read));
  const names = orderGap ? undefined : new Set(layer.dependencyBlocks.keys());
  diagnostics.push(
    ...ofHooks,
    ...merged.flatMap((file) => faultsInReferences(file, names)),
    ...reads.flatMap((read) => missingFileGaps(context, read)),
    ...merged.flatMap((file) => failedSearchGaps(context, file)),
    ...sourceOverrideGaps(context, span),
  );
  const isOpen = diagnostics.length > 0 || dependencies.some(({ isDoubtful }) => isDoubtful);
  if (isOpen || (!module.moduleFolder && !module.remoteSource)) diagnostics.push(...remarksOnOverrides(context));
  return {
    ...module,
    folder,
    filesFolder: files.originalFolderOf(folder),
    span,
    isUnread: false,
    dependencies,
    unordered,
    outputUses: outputUsesOf(merged, layer),
    orderGap,
    mayBeExcluded: mayBeExcluded(layer),
    inputs: inputsOf(inputs),
    extra,
    generated: [
      ...generated.files.filter(({ name }) => isLoaded(name)),
      ...(state?.file ? [state.file] : []),
      ...nullInputsFile(inputs),
    ],
    isPartial: !generated.isWhole || gaps.length + ofHooks.length > 0,
    state,
    restsOnGuess,
    includes,
    diagnostics: distinctDiagnostics(diagnostics),
  };
}

/** Stands for a part of a stack of which nothing is known but why. */
export function unreadUnit(folder: string, diagnostics: readonly Diagnostic[]): Unit {
  const [orderGap] = diagnostics;
  return {
    folder,
    filesFolder: folder,
    span: orderGap?.span ?? startOf(folder),
    isUnread: true,
    moduleFolder: undefined,
    copiedFolder: undefined,
    remoteSource: undefined,
    isCopied: () => false,
    dependencies: [],
    unordered: [],
    outputUses: [],
    orderGap,
    mayBeExcluded: false,
    inputs: inputsOf(undefined),
    extra: { variables: [], variableFiles: [], backendConfig: OPAQUE },
    generated: [],
    isPartial: true,
    state: undefined,
    restsOnGuess: false,
    includes: [],
    diagnostics,
  };
}
