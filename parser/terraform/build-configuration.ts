import { createGraph } from '../graph/index.js';
import type { Diagnostic, Files } from '../source/index.js';
import { expandCalls } from './call-tree.js';
import { readManifest } from './manifest.js';
import type { Configuration, Module } from './model.js';
import { createModuleLoader } from './module-loader.js';
import type { Build } from './steps/build.js';
import { connectChecks } from './steps/checks.js';
import { connectImports } from './steps/imports.js';
import { encloseInModules } from './steps/modules.js';
import { connectProviders } from './steps/providers.js';
import { connectReferences } from './steps/references.js';
import { addVertices } from './steps/vertices.js';

/** The rules of Terraform's plan graph, in the order that they apply. */
const STEPS = [addVertices, connectReferences, connectChecks, connectImports, connectProviders, encloseInModules];

/** Terraform's plan graph for the root module in `rootFolder`. Modules in `known` that are unchanged are reused. */
export function buildConfiguration(files: Files, rootFolder = '.', known?: ReadonlyMap<string, Module>): Configuration {
  const loader = createModuleLoader(files, known);
  const diagnostics: Diagnostic[] = [];
  const [root, scopes] = expandCalls(loader, loader.load(rootFolder), readManifest(files, rootFolder), diagnostics);
  const build: Build = {
    scopes,
    graph: createGraph(),
    nodesByScope: new Map(),
    declared: [],
    selfReferences: [],
    missingAliases: [],
    undeclared: new Map(),
  };
  for (const step of STEPS) step(build);

  const used = new Set([...scopes.values()].map(({ module }) => module));
  const { graph, declared, selfReferences, missingAliases, undeclared } = build;
  return {
    files,
    root,
    scopes,
    modules: loader.modules,
    graph,
    declared,
    selfReferences,
    missingAliases,
    diagnostics: [...[...used].flatMap((module) => module?.diagnostics ?? []), ...diagnostics, ...undeclared.values()],
  };
}
