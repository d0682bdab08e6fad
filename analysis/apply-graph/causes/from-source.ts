import {
  declarationOf,
  insideModule,
  printAddress,
  type Attribute,
  type Configuration,
} from '../../../parser/index.js';
import { lifecycleOf } from '../../editing/index.js';
import { createRun, type Given } from '../../predict/index.js';
import { placeOfArgument, traceArgument } from './arguments.js';
import type { Instances } from './instances.js';
import { calledPlace, createPlace, frameOfInstance, type Place } from './places.js';
import { resolveReference } from './references.js';
import { TRIGGERS, type ArgumentTracer } from './tracer.js';

/** What evaluating the plan's source takes. */
export interface Evaluation {
  readonly given: Given;
  /** The ids of the root's variables whose value in the plan is not at hand. */
  readonly hiddenVariables: readonly string[];
  /** The defaults that the plan had, whatever a variable file says. */
  readonly defaults?: ReadonlyMap<string, Attribute>;
}

/** Follows the member and the instance that each expression reads. */
export function tracerOfSource(
  configuration: Configuration,
  instances: Instances,
  { given, hiddenVariables, defaults }: Evaluation,
): ArgumentTracer {
  const run = createRun(configuration, { start: 'steady', replace: [], change: hiddenVariables }, given, defaults);
  const root = createPlace({ run, instances, resolve: resolveReference }, '', run.root);
  return ({ parsed }, name) => {
    let place: Place | undefined = root;
    for (const step of parsed.module) place &&= calledPlace(place, step.name, step.key);
    const declaration = place?.module.scope.module?.declarations.get(printAddress(insideModule(declarationOf(parsed))));
    if (!place || !declaration) return undefined;
    const block = name === TRIGGERS ? lifecycleOf(declaration.block) : declaration.block;
    const span = block && placeOfArgument(block, name);
    if (!span) return undefined;
    return { name, span, sources: traceArgument(block, name, frameOfInstance(place, declaration, parsed.key)).sources };
  };
}
