import { readVariableValues, type Configuration } from '../../parser/index.js';
import { createModuleInstance } from './instances.js';
import type { Given, Run, Scenario } from './model.js';
import { resolveReference } from './references.js';

export const FIRST_APPLY: Scenario = { start: 'first-apply', replace: [] };
export const STEADY: Scenario = { start: 'steady', replace: [] };

/** `overrides` go before every other value of the root's variables. */
export function createRun(
  configuration: Configuration,
  scenario: Scenario,
  given: Given,
  overrides: Run['variableValues'] = new Map(),
): Run {
  const { values, diagnostics } = readVariableValues(configuration.loader, configuration.root.module, given.variables);
  const memo = {
    running: [],
    depth: 0,
    hasSensitivePart: false,
    fuel: 2_000_000 + 100 * configuration.graph.nodes.length,
  };
  const resolve: Run['resolve'] = (module, reference, environment) =>
    resolveReference(run, module, reference, environment);
  const run: Run = {
    configuration,
    scenario,
    given,
    diagnostics,
    memo,
    resolve,
    variableValues: new Map([...values, ...overrides]),
    root: createModuleInstance({ configuration, given, memo, resolve }, configuration.root, undefined, 1),
    moduleOfCall: new Map(),
    moduleInstances: new Map(),
    changes: new Map(),
    reads: new Map(),
    pending: new Map(),
    settled: new Set(),
    derived: new Map(),
  };
  return run;
}
