import { declarationOf, insideModule, printAddress, type Configuration } from '../../../parser/index.js';
import { lifecycleOf } from '../../editing/index.js';
import { evaluatorOf, type Evaluation } from '../evaluation.js';
import { placeOfArgument, traceArgument } from './arguments.js';
import type { Instances } from './instances.js';
import { calledPlace, createPlace, frameOfInstance, type Place } from './places.js';
import { resolveReference } from './references.js';
import { isUnknownChange } from './sources.js';
import { isUnknownUnexplained, TRIGGERS, type ArgumentTracer } from './tracer.js';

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
    if (!span) return undefined;
    const { sources } = traceArgument(block, name, frameOfInstance(place, declaration, parsed.key));
    // A nested block may be unknown for attributes that the provider fills in.
    if (!block.attributes.has(name) || !isUnknownUnexplained(reader, name, sources)) return { name, span, sources };
    // One unknown argument makes all of a `merge` unknown, even a member that comes from another.
    return { name, span, sources: [...sources, ...(coarsely(reader, name)?.sources.filter(isUnknownChange) ?? [])] };
  };
}
