import {
  derivedOf,
  folderOf,
  functionCallsIn,
  functionNameOf,
  InputError,
  isVariablesPath,
  isWithinFolder,
  joinPath,
  LIMITS,
  within,
  type Attribute,
  type Call,
  type Declaration,
  type Files,
  type Module,
} from '../../parser/index.js';
import { attributesIn } from '../editing/index.js';
import { READS_FILES } from '../evaluate/index.js';
import {
  argumentsOf,
  createRun,
  evaluateInModules,
  FIRST_APPLY,
  repetitionsOf,
  valuesOf,
  type Run,
} from '../predict/index.js';
import { isSafePath, isSourceOfModule, isVariablesFile } from './file-names.js';
import { withUnheld } from './file-source.js';
import type { Project } from './project.js';
import { openRoot } from './root.js';

const NODE_BUDGET = 400_000;
const MOST_VARIABLE_FILES = 10;

interface FileRead {
  readonly declaration: Declaration;
  readonly attribute: Attribute;
  readonly calls: readonly Call[];
}

function fileReadsIn(module: Module): FileRead[] {
  const isRead = (call: Call): boolean => READS_FILES.test(functionNameOf(call));
  if (![...functionCallsIn(module).values()].some(([call]) => call && isRead(call))) return [];
  const byFile = new Map(module.files.map(({ path, parsed }) => [path, parsed.calls.filter(isRead)]));
  return [...module.declarations.values()].flatMap((declaration) => {
    const { kind, value, block } = declaration;
    return (kind === 'local' && value ? [value] : attributesIn(block)).flatMap((attribute) => {
      const calls = byFile.get(attribute.file)?.filter((call) => within(call, attribute)) ?? [];
      return calls.length ? [{ declaration, attribute, calls }] : [];
    });
  });
}

/** Has every call ask for its file: in its place, and by itself in case its branch or its block is switched off. */
function askForFiles(run: Run): void {
  for (const scope of run.configuration.scopes.values()) {
    for (const { declaration, attribute, calls } of scope.module ? derivedOf(scope.module, fileReadsIn) : []) {
      const declared = { scope, declaration };
      valuesOf(run, declared, attribute.value);
      // Only this gives a `dynamic` block its iterator.
      if (declaration.type && declaration.block.blocks.length)
        repetitionsOf(run, declared).forEach(({ instances }) => instances.forEach(argumentsOf));
      for (const call of calls) {
        valuesOf(run, declared, call);
        evaluateInModules(run, scope, { ...attribute, value: call });
      }
    }
  }
}

/** Under the variables as they are, and with each file that the user may choose. Returns the work done, in nodes. */
async function askInRoot(project: Project, root: string): Promise<number> {
  const { configuration, given } = await openRoot(project, root);
  const isOnOffer = (path: string): boolean =>
    isVariablesFile(path) && !isVariablesPath(path) && isWithinFolder(folderOf(path), root);
  const choices = [...project.files.keys()].filter(isOnOffer).slice(0, MOST_VARIABLE_FILES);
  for (const chosen of [[], ...choices.map((file) => [{ file }])]) {
    const variables = [...(given.variables ?? []), ...chosen];
    askForFiles(createRun(configuration, FIRST_APPLY, { ...given, variables }));
  }
  return configuration.graph.nodes.length;
}

async function askInRoots(project: Project): Promise<void> {
  const { loader, roots } = project;
  const modules = loader.folders.flatMap((folder) => loader.load(folder) ?? []);
  if (!modules.some((module) => derivedOf(module, fileReadsIn).length)) return;
  let nodes = 0;
  for (const root of roots) {
    if (nodes > NODE_BUDGET) return;
    try {
      nodes += await askInRoot(project, root);
    } catch (error) {
      // A root that is past a limit says so when it is chosen.
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** Files that give the same answers without the source: the project's own, and those that its functions read. */
export async function portableFiles(project: Project): Promise<Files> {
  await askInRoots(project);
  const { texts, names } = project.dataFiles.used();
  const files = new Map(project.files);
  let bytes = 0;
  for (const [path, text] of texts) {
    bytes += text.length;
    if (bytes < LIMITS.bytes / 4 && files.size < LIMITS.files / 2) files.set(path, text);
  }
  return withUnheld(files, [...names, ...project.skipped.map(({ path }) => path).filter(isSourceOfModule)]);
}

/** Without the files whose names the page cannot hold. Source among them is named, and so is still missed. */
export function withSafePaths(files: Files, skipped: readonly string[] = []): Files {
  const left = [...skipped, ...[...files.keys()].filter((path) => !isSafePath(path))];
  const missed = left
    .map((path) => joinPath(path))
    .filter((path) => isSourceOfModule(path) && isWithinFolder(path, '.'));
  return withUnheld(new Map([...files].filter(([path]) => isSafePath(path))), missed);
}
