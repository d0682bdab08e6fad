import { parseHcl, parseHclJson, type ParsedFile } from '../hcl/index.js';
import { addToGroup, folderOf, joinPath, type Files } from '../source/index.js';
import { declareModule } from './declarations.js';
import { effectivePaths, isConfigurationPath, isJsonPath } from './file-names.js';
import { TERRAFORM_JSON } from './json-schema.js';
import { textOf } from './meta-arguments.js';
import type { Declaration, Module } from './model.js';

export interface ModuleLoader {
  /** Every folder that holds configuration. */
  readonly folders: readonly string[];
  /** What has been loaded so far, together with what was known before. */
  readonly modules: ReadonlyMap<string, Module>;
  readonly load: (folder: string) => Module | undefined;
}

function parseFile(path: string, text: string): ParsedFile {
  if (text.includes('\0')) {
    const message = 'This file is binary, or UTF-16 without a byte order mark. Save it as UTF-8.';
    return {
      attributes: new Map(),
      blocks: [],
      diagnostics: [{ severity: 'error', message, span: { file: path, start: 0, end: 0 }, hidesEdges: true }],
    };
  }
  // Pasted JSON has no name to go by, and native syntax never opens with a brace.
  return isJsonPath(path) || /^\s*\{/.test(text) ? parseHclJson(path, text, TERRAFORM_JSON) : parseHcl(path, text);
}

/** Loads folders on demand. A file whose text is unchanged since `known` was loaded is not parsed again. */
export function createModuleLoader(files: Files, known: ReadonlyMap<string, Module> = new Map()): ModuleLoader {
  const pathsByFolder = new Map<string, string[]>();
  for (const path of files.keys()) if (isConfigurationPath(path)) addToGroup(pathsByFolder, folderOf(path), path);
  const modules = new Map([...known].filter(([folder]) => pathsByFolder.has(folder)));
  const current = new Set<string>();

  const load = (folder: string): Module | undefined => {
    const paths = pathsByFolder.get(folder);
    const previous = modules.get(folder);
    if (!paths || current.has(folder)) return previous;
    const parsedBefore = new Map(previous?.files.map((file) => [file.path, file]));
    const sources = effectivePaths(paths).map((path) => {
      const [text, before] = [files.get(path) ?? '', parsedBefore.get(path)];
      return before?.text === text ? before : { path, text, parsed: parseFile(path, text) };
    });
    const unchanged =
      previous?.files.length === sources.length && sources.every((file, i) => file === previous.files[i]);
    const module = unchanged ? previous : declareModule(folder, sources);
    modules.set(folder, module);
    current.add(folder);
    return module;
  };
  return { folders: [...pathsByFolder.keys()].sort(), modules, load };
}

/** The folder that a module call names by a relative path; undefined for any other source. */
export function localSourceFolder({ folder }: Module, { kind, block }: Declaration): string | undefined {
  const source = kind === 'module' ? textOf(block.attributes.get('source')?.value) : undefined;
  return source && /^\.\.?([/\\]|$)/.test(source) ? joinPath(folder, source) : undefined;
}
