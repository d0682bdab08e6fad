import { parseHcl, parseHclJson, type ParsedFile } from '../hcl/index.js';
import { fileName, folderOf, gap, groupBy, remark, type Diagnostic, type Files } from '../source/index.js';
import { declareModule } from './declarations.js';
import { effectivePaths, isConfigurationPath, isJsonPath } from './file-names.js';
import { readGivenModules } from './given-modules.js';
import { TERRAFORM_JSON } from './json-schema.js';
import { readLinkedFolders } from './linked-folders.js';
import type { Module, ModuleLoader } from './model.js';

function unreadable(file: string, message: string): ParsedFile {
  const span = { file, start: 0, end: 0 };
  return {
    attributes: new Map(),
    blocks: [],
    calls: [],
    diagnostics: [gap('error', message, span)],
  };
}

export function parseFile(path: string, text: string): ParsedFile {
  if (text.includes('\0'))
    return unreadable(path, 'This file is binary, or UTF-16 without a byte order mark. Save it as UTF-8.');
  if (isJsonPath(path)) return parseHclJson(path, text, TERRAFORM_JSON);
  if (/^\s*\{/.test(text))
    return unreadable(
      path,
      `This is JSON, which Terraform reads only from a file named ${fileName(path)}.json. Rename it.`,
    );
  return parseHcl(path, text);
}

function hiddenFileNotes(paths: readonly string[]): Diagnostic[] {
  const used = new Set(effectivePaths(paths));
  return paths
    .filter((path) => !used.has(path))
    .map((file) => {
      const message = `${fileName(file)} is hidden by the .tofu file of the same name, as in OpenTofu. Terraform would read this one instead.`;
      return remark('note', message, { file, start: 0, end: 0 });
    });
}

function isUnchanged({ pathCount, files: sources }: Module, files: Files, paths: readonly string[]): boolean {
  const used = effectivePaths(paths);
  if (pathCount !== paths.length || sources.length !== used.length) return false;
  return sources.every(({ path, text }, i) => path === used[i] && text === files.get(path));
}

function readModule(
  folder: string,
  files: Files,
  paths: readonly string[],
  previous: Module | undefined,
): Omit<Module, 'realFolder'> {
  const parsedBefore = new Map(previous?.files.map((file) => [file.path, file]));
  const sources = effectivePaths(paths).map((path) => {
    const [text, before] = [files.get(path) ?? '', parsedBefore.get(path)];
    return before?.text === text ? before : { path, text, parsed: parseFile(path, text) };
  });
  return { ...declareModule(folder, sources, hiddenFileNotes(paths)), pathCount: paths.length };
}

/** Loads folders on demand. A file whose text is unchanged since `known` was loaded is not parsed again. */
export function createModuleLoader(files: Files, known: ReadonlyMap<string, Module> = new Map()): ModuleLoader {
  const folders = groupBy(files.keys(), folderOf);
  const pathsIn = (folder: string): string[] => folders.get(folder) ?? [];
  const configurationIn = (folder: string): string[] => pathsIn(folder).filter(isConfigurationPath);
  const links = readLinkedFolders(files);
  const modules = new Map(known);
  const current = new Set<string>();

  const load = (folder: string): Module | undefined => {
    const previous = modules.get(folder);
    if (current.has(folder)) return previous;
    const paths = configurationIn(folder);
    if (!paths.length) {
      modules.delete(folder);
      return undefined;
    }
    const realFolder = links.get(folder) ?? folder;
    const isCurrent = previous?.realFolder === realFolder && isUnchanged(previous, files, paths);
    const module = isCurrent ? previous : { ...readModule(folder, files, paths, previous), realFolder };
    modules.set(folder, module);
    current.add(folder);
    return module;
  };
  return {
    files,
    get folders(): string[] {
      return [...folders.keys()].filter((folder) => pathsIn(folder).some(isConfigurationPath)).sort();
    },
    modules,
    givenModules: readGivenModules(files),
    pathsIn,
    load,
  };
}
