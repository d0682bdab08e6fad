import {
  isDeclaredSensitive,
  relativePath,
  spanOf,
  stepKey,
  type Declaration,
  type NameReference,
  type Span,
  type Step,
  THREE_PART_ROOTS,
} from '../../parser/index.js';
import {
  applySteps,
  asSensitive,
  constant,
  evaluateAttribute,
  failure,
  mapping,
  opaque,
  OPAQUE,
  through,
  undecided,
  type Environment,
  type Value,
} from '../evaluate/index.js';
import { repetitionArgument } from '../editing/index.js';
import { changeOf } from './changes.js';
import { moduleEnvironment } from './instances.js';
import { memoised } from './memo.js';
import type { Instance, ModuleInstance, Run } from './model.js';
import { sharedIfConstant } from './module-constants.js';
import { calledModule, variableValue } from './module-instances.js';
import { readOf } from './reads.js';
import { collect, ON_A_CYCLE, repetitionOf } from './repetition.js';

function asDeclared(declaration: Declaration, value: Value): Value {
  return isDeclaredSensitive(declaration) ? asSensitive(value) : value;
}

function declaredValue(run: Run, module: ModuleInstance, declaration: Declaration): Value {
  return memoised(run.memo, module.values, declaration.address, ON_A_CYCLE, () => {
    const { kind, value } = declaration;
    if (kind === 'variable') return asDeclared(declaration, variableValue(run, module, declaration));
    const defined = (): Value => (value ? evaluateAttribute(value, moduleEnvironment(module)) : OPAQUE);
    if (kind === 'local') return sharedIfConstant(run, module, declaration, defined);
    if (kind === 'output') return asDeclared(declaration, defined());
    const outcomeOf = kind === 'resource' ? changeOf : readOf;
    return collect(repetitionOf(run, module, declaration), (instance) => outcomeOf(run, instance).value);
  });
}

/** One instance of a call's outputs. With `only`, just that one, since the others may wait for the reader. */
function outputsOf(run: Run, call: Instance, only: string | undefined, span: Span): Value {
  const { module, declaration } = call;
  const scope = module.scope.children.get(declaration.name);
  const declarations = scope?.module?.declarations;
  if (!scope || !declarations) {
    const id = module.scope.prefix + declaration.address;
    const hidden = through(undecided({ kind: 'missing-source', id }), { node: id, span });
    return mapping(new Map(), 'object', { get: () => hidden, sample: hidden });
  }
  const inner = calledModule(run, call, scope);
  const fields = new Map<string, Value>();
  for (const output of only === undefined ? declarations.values() : [declarations.get(`output.${only}`)]) {
    if (output?.kind !== 'output') continue;
    fields.set(output.name, through(declaredValue(run, inner, output), { node: scope.prefix + output.address, span }));
  }
  return mapping(fields, 'object');
}

function outputNamed({ block }: Declaration, steps: readonly Step[]): string | undefined {
  return stepKey(steps[repetitionArgument(block) ? 1 : 0])?.toString();
}

function pathValue(run: Run, module: ModuleInstance, name: string | number | undefined): Value {
  const [root, own] = [run.root.scope.module?.folder ?? '.', module.scope.module?.folder ?? '.'];
  if (name === 'module') return constant(root === '.' ? own : relativePath(root, own));
  return name === 'root' ? constant('.') : OPAQUE;
}

function toolValue({ given: { workspace } }: Run, name: string | number | undefined): Value {
  return name === 'workspace' && workspace ? constant(workspace) : opaque({ kind: 'workspace' });
}

function undeclared(module: ModuleInstance, root: string, id: string): Value {
  // A fragment's variables are declared elsewhere, and Terraform has their values.
  return root === 'var' && !module.call ? opaque({ kind: 'no-value', id }) : undecided({ kind: 'undeclared', id });
}

/** The value of a reference that is written in `module`. */
export function resolveReference(
  run: Run,
  module: ModuleInstance,
  reference: NameReference,
  environment: Environment,
): Value {
  const { root, steps } = reference;
  if (root === 'path') return pathValue(run, module, stepKey(steps[0]));
  if (root === 'terraform' || root === 'tofu') return toolValue(run, stepKey(steps[0]));
  if (root === 'self') return OPAQUE;

  const addressSteps = THREE_PART_ROOTS.has(root) ? 2 : 1;
  if (steps.length < addressSteps) return failure('bad-reference', root);
  const first = stepKey(steps[0]) ?? '';
  const names = addressSteps === 1 ? `${first}` : `${first}.${stepKey(steps[1]) ?? ''}`;
  const address = root === 'resource' ? names : `${root}.${names}`;
  const rest = steps.slice(addressSteps);
  const span = spanOf(environment.file, reference);
  const declaration = module.scope.module?.declarations.get(address);
  if (declaration?.kind === 'module') {
    const only = outputNamed(declaration, rest);
    const calls = collect(repetitionOf(run, module, declaration), (call) => outputsOf(run, call, only, span));
    return applySteps(calls, rest, environment);
  }
  const node = module.scope.prefix + address;
  const value = declaration ? declaredValue(run, module, declaration) : undeclared(module, root, node);
  // An index into a resource's instances can be unknown for reasons of its own, so the hop goes on the resource.
  return applySteps(through(value, { node, span }), rest, environment);
}
