import {
  declarationOf,
  insideModule,
  printAddress,
  type Attribute,
  type Configuration,
} from '../../../parser/index.js';
import { lifecycleOf } from '../../editing/index.js';
import { createRun, type Given } from '../../predict/index.js';
import type { PlannedInstance } from '../run.js';
import { placeOfArgument, traceArgument } from './arguments.js';
import type { Instances } from './instances.js';
import { calledPlace, createPlace, frameOfInstance, type Place } from './places.js';
import { resolveReference } from './references.js';
import { isUnknownChange, type Source } from './sources.js';
import { TRIGGERS, type ArgumentTracer } from './tracer.js';

/** What evaluating the plan's source takes. */
export interface Evaluation {
  readonly given: Given;
  /** The ids of the root's variables whose value in the plan is not at hand. */
  readonly hiddenVariables: readonly string[];
  /** The defaults that the plan had, whatever a variable file says. */
  readonly defaults?: ReadonlyMap<string, Attribute>;
}

/** One unknown argument makes all of a `merge` unknown, even a member that comes from another. */
function isUnknownUnexplained(
  { action, forcedBy, unknown }: PlannedInstance,
  name: string,
  sources: readonly Source[],
): boolean {
  const isDeciding = action === 'read' || !!forcedBy?.includes(name);
  const explains = (source: Source): boolean => isUnknownChange(source) || source.kind === 'volatile';
  return isDeciding && !!unknown?.includes(name) && !sources.some(explains);
}

/** Follows the member and the instance that each expression reads. `coarsely` follows all that it refers to. */
export function tracerOfSource(
  configuration: Configuration,
  instances: Instances,
  { given, hiddenVariables, defaults }: Evaluation,
  coarsely: ArgumentTracer,
): ArgumentTracer {
  const run = createRun(configuration, { start: 'steady', replace: [], change: hiddenVariables }, given, defaults);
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
    return { name, span, sources: [...sources, ...(coarsely(reader, name)?.sources.filter(isUnknownChange) ?? [])] };
  };
}
