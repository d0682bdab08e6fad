import { createGraph } from '../graph/index.js';
import type { Diagnostic, Files } from '../source/index.js';
import { expandCalls } from './call-tree.js';
import type { Configuration, Module, ModuleLoader } from './model.js';
import { createModuleLoader } from './module-loader.js';
import { createResolver } from './module-resolver.js';
import { modulesOf } from './scopes.js';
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
  return buildWith(createModuleLoader(files, known), rootFolder, variables);
}

/** The same, for one of the roots that share a loader. */
export function buildWith(
  loader: ModuleLoader,
  rootFolder: string,
  variables?: readonly VariableSetting[],
): Configuration {
  return buildBy(STEPS, loader, rootFolder, variables);
}

/** With every provider block, since one that no resource uses any more may still have objects to destroy. */
export function buildForApply(loader: ModuleLoader, rootFolder: string): Configuration {
  return buildBy(STEPS.toSpliced(-1, 0, addUnusedProviders), loader, rootFolder);
}

function buildBy(
  steps: typeof STEPS,
  loader: ModuleLoader,
  rootFolder: string,
  variables?: readonly VariableSetting[],
): Configuration {
  const diagnostics: Diagnostic[] = [];
  const rootModule = loader.load(rootFolder);
  const [root, scopes] = expandCalls(createResolver(loader, rootModule, variables), rootModule, diagnostics);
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
    files: loader.files,
    loader,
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
    derived: new Map(),
  };
}
