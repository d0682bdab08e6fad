import {
  distinct,
  folderOf,
  gap,
  isConfigurationPath,
  isJsonPath,
  type Configuration,
  type Diagnostic,
  type SourceFile,
} from '../../../../parser/index.js';
import { examine } from '../../../cycles/index.js';
import { listed } from '../../../editing/index.js';
import { findingsOf, loadCommandReader } from '../../../findings/index.js';
import { createRun, type Run } from '../../../predict/index.js';
import {
  isFragment,
  openRoot,
  pathsHolding,
  repositoryOf,
  type OpenRoot,
  type Project,
} from '../../../project/index.js';
import { hasUnseenFiles } from '../../../roots/index.js';
import type { Evaluated, Reading, Subject } from '../../analysis.js';
import { namesAddresses, type Options } from '../../options.js';
import { describeConfiguration } from './describe.js';
import { fixesInSource } from './fixes.js';
import { cyclesWithUnits, findingsBetweenRoots, notesOnTools, withUnitLoops } from './neighbours.js';
import { readersOf } from './readers.js';
import { cycleOnlyForTerraform } from './terraform-only.js';

const BLOCK_START = /^\s*(resource|data|module|variable|output|provider|locals)\s*["{]/m;

/** Broken configuration gets its syntax errors. Other text gets one message that says what is wanted. */
function isMeantAsTerraform({ kinds }: Project, { path, text, parsed }: SourceFile): boolean {
  if (kinds.get(path) === 'hcl' || kinds.get(path) === 'json' || BLOCK_START.test(text)) return true;
  return isJsonPath(path)
    ? parsed.blocks.length + parsed.diagnostics.length > 0
    : parsed.blocks.length > 0 && !parsed.diagnostics.length;
}

const isBlank = ({ parsed }: SourceFile): boolean =>
  !parsed.blocks.length && !parsed.attributes.size && !parsed.diagnostics.length;

function isTerraform(project: Project, { source, configuration }: OpenRoot): boolean {
  const { module } = configuration.root;
  if (source.unit || module?.files.some((file) => isMeantAsTerraform(project, file))) return true;
  // A folder whose files were emptied is a root with nothing in it.
  if (project.extent !== 'whole') return false;
  if (module) return module.files.every(isBlank);
  return pathsHolding(project, 'empty').some((path) => isConfigurationPath(path) && folderOf(path) === source.folder);
}

function chooseRun(firstApply: Run, steady: Run, options: Options): Run {
  const { scenario, replace = [], change = [] } = options;
  if (namesAddresses(options))
    return createRun(steady.configuration, { start: 'steady', replace, change }, steady.given);
  return scenario === 'steady' ? steady : firstApply;
}

/** Each has a finding, which can be turned off. A variable waits for nothing in its own module, so it hides no loop. */
function undeclaredGap({ missingReferences }: Configuration): Diagnostic[] {
  const open = missingReferences.filter(({ reference, outputOf }) => !outputOf && !reference.target.startsWith('var.'));
  const ids = distinct(open.map(({ scope, reference }) => scope.prefix + reference.target));
  if (!ids.length) return [];
  const message = `A loop through ${listed(ids, 2)} would not show, since ${ids.length > 1 ? 'they are' : 'it is'} not declared here.`;
  return [{ ...gap('note', message), code: 'missing-reference' }];
}

async function evaluate(project: Project, root: string, opened: OpenRoot, options: Options): Promise<Evaluated> {
  const examined = { ...examine(opened.configuration, opened.given), repository: repositoryOf(project) };
  const { configuration, run: firstApply, cycles } = examined;
  const steady = createRun(configuration, { start: 'steady', replace: [] }, opened.given);
  const unread = project.skipped.filter(({ path }) => isConfigurationPath(path));
  return {
    configuration,
    examined,
    firstApply,
    steady,
    chosen: chooseRun(firstApply, steady, options),
    onCycles: new Set(cycles.flatMap(({ nodes, certain }) => (certain ? [...nodes] : []))),
    readCommand: await loadCommandReader(configuration),
    isFragment: isFragment(project, root),
    hasUnseenFiles: hasUnseenFiles(project.loader, project.survey, root),
    unreadFolders: new Set(unread.map(({ path }) => folderOf(path))),
    origins: opened.source.origins,
  };
}

/** Undefined when the root's files are not Terraform at all. */
export async function readConfiguration(
  project: Project,
  root: string,
  options: Options,
): Promise<Reading | undefined> {
  const opened = await openRoot(project, root);
  if (!isTerraform(project, opened)) return undefined;
  const evaluated = await evaluate(project, root, opened, options);
  const { configuration, examined, firstApply } = evaluated;
  const betweenRoots = await findingsBetweenRoots(project, root, configuration, options);
  const readers = await readersOf(project, root, evaluated);
  const subject: Subject = {
    name: 'configuration',
    evaluated,
    describe: (analysis) => describeConfiguration(analysis, evaluated, readers),
    cyclesIn: cyclesWithUnits,
    errorText: 'compared',
    findings: () => [...betweenRoots, ...findingsOf(evaluated)],
    fixesFor: (analysis, cycle) => fixesInSource(analysis, evaluated, cycle),
  };
  const graph = withUnitLoops(project, root, configuration.graph);
  // A value that is given for all roots is meant for those that have the variable.
  const ofValues = firstApply.diagnostics.filter(({ code }) => code !== 'unused-value' || !options.isOneOfAll);
  const ofSource = configuration.diagnostics.filter(({ code }) => code !== 'missing-reference');
  return {
    subject,
    graph,
    cycles: graph === configuration.graph ? examined.cycles : cyclesWithUnits(graph),
    diagnostics: [
      ...notesOnTools(project, opened.source),
      ...ofSource,
      ...undeclaredGap(configuration),
      ...cycleOnlyForTerraform(examined),
      ...ofValues,
    ],
  };
}
