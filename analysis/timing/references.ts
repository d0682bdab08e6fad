import { relativePath, spanOf, stepKey, type Declaration, type NameReference, type Step } from '../../parser/index.js';
import { changeOf } from './changes.js';
import { applySteps, evaluateAttribute } from './expressions.js';
import { memoised } from './memo.js';
import { calledModule, moduleEnvironment, variableValue } from './module-instances.js';
import { readOf } from './reads.js';
import { collect, ON_A_CYCLE, repetitionOf } from './repetition.js';
import type { Environment, Instance, ModuleInstance, Run } from './run.js';
import { constant, failure, mapping, OPAQUE, through, undecided, type Value } from './value.js';

function declaredValue(run: Run, module: ModuleInstance, declaration: Declaration): Value {
  return memoised(run.memo, module.values, declaration.address, ON_A_CYCLE, () => {
    const { kind, value } = declaration;
    if (kind === 'variable') return variableValue(run, module, declaration);
    if (kind === 'local' || kind === 'output')
      return value ? evaluateAttribute(value, moduleEnvironment(run, module)) : OPAQUE;
    return collect(
      repetitionOf(run, module, declaration),
      (instance) => (kind === 'resource' ? changeOf(run, instance) : readOf(run, instance)).value,
    );
  });
}

/** A call's outputs. With `only`, just that one, since the others may wait for the reader. */
function callValue(
  { run, module, file }: Environment,
  call: Declaration,
  only: string | undefined,
  reference: NameReference,
): Value {
  const scope = module.scope.children.get(call.name);
  const declarations = scope?.module?.declarations;
  const span = spanOf(file, reference);
  const outputsOf = (instance: Instance): Value => {
    if (!scope || !declarations) {
      const hidden = through(undecided(`the source of \`${call.address}\` is missing`), {
        node: module.scope.prefix + call.address,
        span,
      });
      return mapping(new Map([[only ?? '', hidden]]), () => hidden);
    }
    const inner = calledModule(run, instance, scope);
    const outputs = only === undefined ? [...declarations.values()] : [declarations.get(`output.${only}`)];
    const fields = outputs.flatMap((output) =>
      output?.kind === 'output'
        ? [
            [
              output.name,
              through(declaredValue(run, inner, output), { node: scope.prefix + output.address, span }),
            ] as const,
          ]
        : [],
    );
    return mapping(new Map(fields));
  };
  return collect(repetitionOf(run, module, call), outputsOf);
}

function outputNamed({ block }: Declaration, steps: readonly Step[]): string | undefined {
  const isRepeated = block.attributes.has('count') || block.attributes.has('for_each');
  const key = stepKey(steps[isRepeated ? 1 : 0]);
  return key === undefined ? undefined : String(key);
}

function pathValue({ run, module }: Environment, name: string | number | undefined): Value {
  const [root, own] = [run.root.scope.module?.folder ?? '.', module.scope.module?.folder ?? '.'];
  return name === 'root'
    ? constant('.')
    : name === 'module'
      ? constant(root === '.' ? own : relativePath(root, own))
      : OPAQUE;
}

export function evaluateReference(reference: NameReference, environment: Environment): Value {
  const { root, steps } = reference;
  for (let bound = environment.names; bound; bound = bound.outer) {
    if (bound.name === root) return applySteps(bound.value, steps, environment);
  }
  if (root === 'path') return pathValue(environment, stepKey(steps[0]));
  if (root === 'terraform' || root === 'tofu' || root === 'self') return OPAQUE;
  const addressSteps = root === 'data' || root === 'ephemeral' || root === 'resource' ? 2 : 1;
  if (steps.length < addressSteps) return failure(`\`${root}\` is not a complete reference`);
  const names =
    addressSteps === 1 ? `${stepKey(steps[0]) ?? ''}` : `${stepKey(steps[0]) ?? ''}.${stepKey(steps[1]) ?? ''}`;
  const address = root === 'resource' ? names : `${root}.${names}`;
  const rest = steps.slice(addressSteps);

  const { run, module, file } = environment;
  const declaration = module.scope.module?.declarations.get(address);
  if (declaration?.kind === 'module')
    return applySteps(
      callValue(environment, declaration, outputNamed(declaration, rest), reference),
      rest,
      environment,
    );
  if (!declaration && root === 'var' && !module.call) return OPAQUE;
  const value = declaration
    ? declaredValue(run, module, declaration)
    : undecided(`\`${address}\` is not declared here`);
  const hop = { node: module.scope.prefix + address, span: spanOf(file, reference) };
  // An index into a resource's instances can be unknown for reasons of its own, so the hop goes on the resource.
  return applySteps(through(value, hop), rest, environment);
}
