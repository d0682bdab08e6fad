import {
  declarationOf,
  insideModule,
  printAddress,
  type Configuration,
  type Declaration,
  type Span,
} from '../../../parser/index.js';
import { lifecycleOf, repetitionArgument } from '../../editing/index.js';
import { evaluatorOf, type Evaluation } from '../evaluation.js';
import { isConfigured } from '../run.js';
import { placeOfArgument, traceArgument } from './arguments.js';
import { withoutIgnoredParts } from './ignored.js';
import type { Instances } from './instances.js';
import { calledPlace, collectionOf, createPlace, frameOfInstance, type Place } from './places.js';
import { resolveReference } from './references.js';
import { isUnknownChange, plainSource } from './sources.js';
import { isUnknownUnexplained, TRIGGERS, type ArgumentTracer, type TracedArgument } from './tracer.js';

function unsetArgument(name: string): TracedArgument {
  return { name, span: undefined, sources: [plainSource('provider', '', undefined)] };
}

/** What an instance is removed for. All instances of the block share it. */
function repetitionOf(place: Place, { block }: Declaration, span: Span): TracedArgument | undefined {
  const repetition = repetitionArgument(block);
  return repetition && { name: repetition.name, span, sources: collectionOf(place, repetition).flow.sources };
}

/** Follows the member and the instance that each expression reads. `coarsely` follows all that it refers to. */
export function tracerOfSource(
  configuration: Configuration,
  instances: Instances,
  evaluation: Evaluation,
  coarsely: ArgumentTracer,
): ArgumentTracer {
  const run = evaluatorOf(configuration, evaluation);
  const root = createPlace({ run, instances, resolve: resolveReference }, '', run.root);
  return (reader, name) => {
    const { parsed } = reader;
    let place: Place | undefined = root;
    for (const step of parsed.module) place &&= calledPlace(place, step.name, step.key);
    const declaration = place?.module.scope.module?.declarations.get(printAddress(insideModule(declarationOf(parsed))));
    if (!place || !declaration) return undefined;
    const block = name === TRIGGERS ? lifecycleOf(declaration.block) : declaration.block;
    const span = block && placeOfArgument(block, name);
    if (!span) return reader.forcedBy?.includes(name) ? unsetArgument(name) : undefined;
    if (!isConfigured(reader)) return repetitionOf(place, declaration, span);
    const whole = traceArgument(block, name, frameOfInstance(place, declaration, parsed.key));
    const { flow, mayBeIgnored } = withoutIgnoredParts(block, name, whole);
    const { sources } = flow;
    if (flow !== whole) return { name, span, sources, isGuess: mayBeIgnored, hasIgnoredPart: true };
    // A nested block may be unknown for attributes that the provider fills in.
    if (!block.attributes.has(name) || !isUnknownUnexplained(reader, name, sources)) return { name, span, sources };
    // One unknown argument makes all of a `merge` unknown, even a member that comes from another.
    return { name, span, sources: [...sources, ...(coarsely(reader, name)?.sources.filter(isUnknownChange) ?? [])] };
  };
}
