// The edit for each form in which a reference can wait for a whole module.
import {
  parseExpression,
  spanOf,
  stepKey,
  within,
  type For,
  type Reference,
  type Span,
  type Step,
} from '../../../parser/index.js';
import {
  addLocal,
  asOperand,
  inClause,
  prefixOf,
  referencesIn,
  repetitionArgument,
  replace,
  sourceText,
  stepsAfter,
  surroundings,
} from '../../editing/index.js';
import { unfit } from '../unfit.js';
import { listOfInstances, shapedLikeCall } from './instances.js';
import { storesType } from './kept-type.js';
import { objectReader, outputNamedBy, outputReader, type Narrowing } from './narrowing.js';
import { outputsRead } from './outputs-read.js';

/** Replaces a part of the reference, or the expression around it, with parentheses where the new code needs them. */
function substitute({ builder }: Narrowing, reference: Reference, span: Span, code: string): void {
  const around = surroundings(reference).find((expression) => !within(expression, span));
  const isDelimited = !around || around.kind === 'object' || around.kind === 'tuple' || around.kind === 'call';
  const hasStepsLeft = span.end < reference.end;
  replace(builder, span, isDelimited && !hasStepsLeft ? code : asOperand(code));
}

/** Declares a local value, and lets the reference start from that in place of the call. */
function readThroughLocal({ builder, writer }: Narrowing, reference: Reference, name: string, code: string): void {
  const local = addLocal(builder, writer.module, writer.declaration.block, name, code);
  replace(builder, prefixOf(reference), local);
}

/** The list of what the steps from `output` up to `end` read of each instance. */
function listOfOutput(narrowing: Narrowing, reference: Reference, output: Step, end: number): string {
  const rest = sourceText(narrowing.builder.files, { file: reference.file, start: output.end, end });
  const list = listOfInstances(narrowing, outputReader(narrowing, outputNamedBy(output), rest));
  const isChoice = parseExpression(list)?.kind !== 'tuple';
  return isChoice && storesType(narrowing, reference) ? `[for value ${inClause(list)} : value]` : list;
}

/** `module.a[*].output` */
function narrowSplat(narrowing: Narrowing, reference: Reference, output: Step): void {
  substitute(narrowing, reference, reference, listOfOutput(narrowing, reference, output, reference.end));
}

/** `module.a["output"]`, of a call that is not repeated. */
function narrowQuotedOutput(narrowing: Narrowing, reference: Reference, output: Step): void {
  const read = outputReader(narrowing, outputNamedBy(output));
  substitute(narrowing, reference, prefixOf(reference, 1), read(narrowing.call.address));
}

/** `module.a[0]["output"]` */
function narrowLiteralKey(narrowing: Narrowing, reference: Reference, output: Step): void {
  const read = outputReader(narrowing, outputNamedBy(output));
  const instance = sourceText(narrowing.builder.files, prefixOf(reference, 1));
  substitute(narrowing, reference, prefixOf(reference, 2), read(instance));
}

/** `module.a[each.key].output` becomes `local.a_outputs[each.key]`. */
function narrowComputedKey(narrowing: Narrowing, reference: Reference, output: Step): void {
  const name = outputNamedBy(output);
  const plural = name.endsWith('s') ? name : `${name}s`;
  const code = shapedLikeCall(narrowing, outputReader(narrowing, name));
  readThroughLocal(narrowing, reference, `${narrowing.call.name}_${plural}`, code);
  replace(narrowing.builder, spanOf(reference.file, output), '');
}

/** The loop and its output, if the reference stands in `[for each in module.a : each.output]`, which is a splat in all but name. */
function splatLoopAround(reference: Reference): { loop: For; output: Step } | undefined {
  const [loop] = surroundings(reference);
  if (loop?.kind !== 'for' || loop.collection !== reference.syntax) return undefined;
  if (loop.shape !== 'tuple' || loop.condition) return undefined;
  const { value } = loop;
  if (value.kind !== 'reference' || value.root !== loop.valueName || referencesIn(value).length > 1) return undefined;
  const [output] = value.steps;
  return output && { loop, output };
}

function narrowLoop(narrowing: Narrowing, reference: Reference, loop: For, output: Step): void {
  const { file } = reference;
  substitute(narrowing, reference, spanOf(file, loop), listOfOutput(narrowing, reference, output, loop.value.end));
}

function declaredOutputsRead({ knot, writer, call }: Narrowing, reference: Reference): string[] {
  const { module, declaration, scope } = writer;
  const isCollection = !!repetitionArgument(call.block);
  const names = outputsRead(knot.configuration, { module, declaration, reference, isCollection });
  const declared = scope.children.get(call.name)?.module?.declarations;
  const outputs = names.filter((name) => declared?.has(`output.${name}`));
  return outputs.length ? outputs : unfit('no output is read');
}

/** Any other use gets objects that hold just the outputs which it reads. */
function narrowObject(narrowing: Narrowing, reference: Reference): void {
  const { builder, call } = narrowing;
  const read = objectReader(narrowing, declaredOutputsRead(narrowing, reference));
  if (stepKey(stepsAfter(reference)[0]) !== undefined) {
    const instance = prefixOf(reference, 1);
    return substitute(narrowing, reference, instance, read(sourceText(builder.files, instance)));
  }
  const code = shapedLikeCall(narrowing, read);
  // A collection of objects is too long for the middle of an expression.
  const needsLocal = repetitionArgument(call.block) && surroundings(reference).length > 0;
  if (needsLocal) readThroughLocal(narrowing, reference, `${call.name}_outputs`, code);
  else substitute(narrowing, reference, prefixOf(reference), code);
}

export function narrow(narrowing: Narrowing, reference: Reference): void {
  const [first, second, third] = stepsAfter(reference);
  const isRepeated = !!repetitionArgument(narrowing.call.block);
  // After `.*`, an index applies to the whole list, and not to each instance.
  if (first?.kind === 'splat' && second && !(first.dotted && third)) return narrowSplat(narrowing, reference, second);
  if (first?.kind === 'index' && !isRepeated) return narrowQuotedOutput(narrowing, reference, first);
  if (first?.kind === 'index' && second) {
    if (stepKey(first) === undefined) return narrowComputedKey(narrowing, reference, second);
    return narrowLiteralKey(narrowing, reference, second);
  }
  const splat = splatLoopAround(reference);
  if (splat) return narrowLoop(narrowing, reference, splat.loop, splat.output);
  narrowObject(narrowing, reference);
}
