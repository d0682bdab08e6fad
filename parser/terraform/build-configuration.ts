import { createGraph } from '../graph/index.js';
import type { Diagnostic, Files } from '../source/index.js';
import { expandCalls, modulesOf } from './call-tree.js';
import type { Configuration, Module } from './model.js';
import { createModuleLoader } from './module-loader.js';
import { createResolver } from './module-resolver.js';
import type { Build } from './steps/build.js';
import { connectChecks } from './steps/checks.js';
import { connectImports } from './steps/imports.js';
import { encloseInModules } from './steps/modules.js';
import { addUnusedProviders, connectProviders } from './steps/providers.js';
import { connectReferences } from './steps/references.js';
import { addVertices } from './steps/vertices.js';
import type { VariableSetting } from './variable-values.js';

/** The rules of Terraform's plan graph, in the order that they apply. */
const STEPS = [addVertices, connectReferences, connectChecks, connectImports, connectProviders, encloseInModules];

/** Terraform's plan graph for the root module in `rootFolder`. Modules in `known` that are unchanged are reused. */
export function buildConfiguration(
  files: Files,
  rootFolder = '.',
  known?: ReadonlyMap<string, Module>,
  variables?: readonly VariableSetting[],
): Configuration {
  return buildBy(STEPS, files, rootFolder, known, variables);
}

/** With every provider block, since one that no resource uses any more may still have objects to destroy. */
export function buildForApply(files: Files, rootFolder: string, known?: ReadonlyMap<string, Module>): Configuration {
  return buildBy(STEPS.toSpliced(-1, 0, addUnusedProviders), files, rootFolder, known);
}

function buildBy(
  steps: typeof STEPS,
  files: Files,
  rootFolder: string,
  known?: ReadonlyMap<string, Module>,
  variables?: readonly VariableSetting[],
): Configuration {
  const loader = createModuleLoader(files, known);
  const diagnostics: Diagnostic[] = [];
  const rootModule = loader.load(rootFolder);
  const [root, scopes] = expandCalls(createResolver(files, loader, rootModule, variables), rootModule, diagnostics);
  const build: Build = {
    scopes,
    graph: createGraph(),
    nodesByScope: new Map(),
    declared: [],
    selfReferences: [],
    actionWaits: [],
    missingReferences: [],
    missingAliases: [],
    undeclared: new Map(),
  };
  for (const step of steps) step(build);

  const ofModules = modulesOf(scopes).flatMap((module) => module.diagnostics);
  const { graph, declared, selfReferences, actionWaits, missingReferences, missingAliases, undeclared } = build;
  return {
    files,
    root,
    scopes,
    modules: loader.modules,
    graph,
    declared,
    selfReferences,
    actionWaits,
    missingReferences,
    missingAliases,
    diagnostics: [...ofModules, ...diagnostics, ...undeclared.values()],
  };
}
