// Whether Terraform has a value during a first plan, under the present values of the variables and under any others.
import { callLeadingTo, loopBody, stepKey, type Expression, type For } from '../../../parser/index.js';
import { referencesIn } from '../../editing/index.js';
import { worstOf } from '../../evaluate/index.js';
import { repetitionsOf } from '../../predict/index.js';
import { outcomeOf } from '../unfit.js';
import { callOf, codeIn, MOST_NAMES, originOf, partOf, valuesIn, withSteps, type Code, type Origin } from './code.js';
import { partsOutsideLoops } from './presence-tests.js';

/** Whether Terraform surely lacks some of it now, or does so with nearly every provider. */
export function isSurelyUnknown(code: Code): boolean {
  const doubt = worstOf(valuesIn(code));
  return doubt?.kind === 'unknown' || !!doubt?.likely;
}

/** Whether there is no value to judge by: the resource, or the code that reads it, has no instance now. */
function isSwitchedOff(code: Code, origin: Origin): boolean {
  if (origin.kind !== 'object' || origin.declaration.kind !== 'resource') return false;
  return !valuesIn(code).length || repetitionsOf(code.run, origin).some(({ instances }) => !instances.length);
}

/** What is not written in the block is taken to come from the provider. */
function attributeMayBeUnknown({ run, budget }: Code, resource: Origin, attribute: string): boolean {
  const written = resource.declaration.block.attributes.get(attribute.replace(/[.[].*/s, ''));
  return !written || mayTurnUnknown(codeIn(run, resource, written, budget));
}

function referenceMayTurn(code: Code, origin: Origin): boolean {
  if (origin.kind === 'object')
    return isSwitchedOff(code, origin) && attributeMayBeUnknown(code, origin, origin.attribute);
  if (origin.kind !== 'input') return mayTurnUnknown(origin.value);
  const call = callLeadingTo(origin.scope);
  const written = call?.declaration.block.attributes.get(origin.declaration.name);
  if (!call || !written) return false;
  const argument = codeIn(code.run, call, written, code.budget);
  return mayTurnUnknown(withSteps(argument, origin.steps));
}

/** A loop over a resource's instances takes from them only the attributes that it names. */
function loopMayTurn(code: Code, loop: For): boolean {
  const collection = partOf(code, loop.collection);
  const origin = originOf(collection);
  const inBody = loopBody(loop).flatMap(referencesIn);
  const ofItem = inBody.filter(({ root }) => root === loop.valueName);
  const others = inBody.filter(({ root }) => root !== loop.valueName && root !== loop.keyName);
  if (others.some((each) => mayTurnUnknown(partOf(code, each)))) return true;
  if (origin?.kind !== 'object' || origin.steps) return mayTurnUnknown(collection);
  const attributes = ofItem.map(({ steps }) => String(stepKey(steps[0]) ?? ''));
  return isSwitchedOff(collection, origin) && attributes.some((name) => attributeMayBeUnknown(code, origin, name));
}

/** The parts of which the present values may use only one. */
function alternativesIn(code: Code): readonly Expression[] {
  const { expression } = code;
  if (expression.kind === 'conditional') return [expression.whenTrue, expression.whenFalse];
  return callOf(code, /^(try|coalesce|coalescelist)$/) ?? [];
}

/** For code that is known now: whether it has a branch, or reads a resource, that other values would switch on. */
function mayTurnUnknown(code: Code): boolean {
  const { expression } = code;
  const origin = originOf(code);
  if (origin) return referenceMayTurn(code, origin);
  if (expression.kind === 'for') return loopMayTurn(code, expression);
  const [measured] = callOf(code, /^(length|keys)$/) ?? [];
  const source = measured && originOf(partOf(code, measured));
  // Which instances there are is known, though their attributes are not.
  if (source?.kind === 'object' && (!source.attribute || source.steps.includes('*'))) return false;
  if (alternativesIn(code).some((part) => isSurelyUnknown(partOf(code, part)))) return true;
  return partsOutsideLoops(expression).some((part) => mayTurnUnknown(partOf(code, part)));
}

/** A patch must hold for every value of the variables. Code that is too long to follow is judged by its present value. */
export function isKnown(code: Code): boolean {
  if (worstOf(valuesIn(code))) return false;
  return outcomeOf(() => mayTurnUnknown({ ...code, budget: { left: MOST_NAMES } })) !== true;
}
