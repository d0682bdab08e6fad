import {
  buildConfiguration,
  folderOf,
  isConfigurationPath,
  isInputPath,
  isJsonPath,
  joinPath,
  UNIT_FILE,
  type Diagnostic,
  type Module,
  type SourceFile,
} from '../../parser/index.js';
import { examine } from '../cycles/index.js';
import { loadShellParser } from '../findings/index.js';
import { createRun, prepare, type Run } from '../predict/index.js';
import { inputsOfRoot, type RootSource } from '../roots/index.js';
import type { Reading } from './analysis.js';
import type { Inputs } from './inputs.js';
import type { Options } from './options.js';

const BLOCK_START = /^\s*(resource|data|module|variable|output|provider|locals)\s*["{]/m;

/** Broken configuration gets its syntax errors. Other text gets one message that says what is wanted. */
function isMeantAsTerraform({ kinds }: Inputs, { path, text, parsed }: SourceFile): boolean {
  if (kinds.get(path) === 'hcl' || kinds.get(path) === 'json' || BLOCK_START.test(text)) return true;
  return isJsonPath(path)
    ? parsed.blocks.length + parsed.diagnostics.length > 0
    : parsed.blocks.length > 0 && !parsed.diagnostics.length;
}

function chooseRun(firstApply: Run, steady: Run, { scenario, replace = [], change = [] }: Options): Run {
  if (replace.length || change.length)
    return createRun(steady.configuration, { start: 'steady', replace, change }, steady.given);
  return scenario === 'steady' ? steady : firstApply;
}

const isBlank = ({ parsed }: SourceFile): boolean =>
  !parsed.blocks.length && !parsed.attributes.size && !parsed.diagnostics.length;

function isTerraform(
  inputs: Inputs,
  { unit, folder }: RootSource,
  module: Module | undefined,
  { fragment }: Options,
): boolean {
  if (unit || module?.files.some((file) => isMeantAsTerraform(inputs, file))) return true;
  // A folder whose files were emptied is a root with nothing in it.
  const hasFiles = [...inputs.kinds].some(
    ([path, kind]) => kind === 'empty' && isConfigurationPath(path) && folderOf(path) === folder,
  );
  return fragment === false && (module ? module.files.every(isBlank) : hasFiles);
}

function notesOnUnit({ unit, folder }: RootSource): Diagnostic[] {
  if (!unit) return [];
  if (folder !== undefined) return [...unit.diagnostics];
  const remedy = unit.remoteSource
    ? 'Use `unknot check --get`.'
    : 'Its `terraform.source` names no folder that is here.';
  const message = `The module of this unit is missing, so only its place among the units is known. ${remedy}`;
  const span = { file: joinPath(unit.folder, UNIT_FILE), start: 0, end: 0 };
  return [...unit.diagnostics, { severity: 'note', code: 'missing-source', message, span, hidesEdges: true }];
}

/** No folder has this name, so nothing is loaded for it. */
const NO_FOLDER = '';

/** Undefined when the root's files are not Terraform at all. */
export async function readConfiguration(
  inputs: Inputs,
  source: RootSource,
  options: Options,
  known: Reading['modules'],
): Promise<Reading | undefined> {
  const built = buildConfiguration(source.files, source.folder ?? NO_FOLDER, known, options.variables);
  if (!isTerraform(inputs, source, built.root.module, options)) return undefined;
  await Promise.all([prepare(built), loadShellParser(built)]);
  const examined = examine(built, { variables: options.variables, inputs: inputsOfRoot(source, built.root.module) });
  const { configuration, run: firstApply, cycles } = examined;
  const steady = createRun(configuration, { start: 'steady', replace: [] }, firstApply.given);
  const chosen = chooseRun(firstApply, steady, options);
  const onCycles = new Set(cycles.flatMap(({ nodes, certain }) => (certain ? [...nodes] : [])));
  const isOneFile = (): boolean => [...inputs.configuration.keys()].filter(isInputPath).length === 1;
  const hasUnseenFiles = source.unit?.isPartial === true;
  const isFragment = hasUnseenFiles || (options.fragment ?? isOneFile());
  const { origins } = source;
  return {
    subject: {
      kind: 'configuration',
      configuration,
      examined,
      firstApply,
      steady,
      chosen,
      onCycles,
      isFragment,
      hasUnseenFiles,
      origins,
    },
    graph: configuration.graph,
    cycles,
    diagnostics: [
      ...notesOnUnit(source),
      ...configuration.diagnostics.filter(({ code }) => code !== 'missing-reference'),
      ...firstApply.diagnostics,
    ],
    modules: configuration.modules,
  };
}
