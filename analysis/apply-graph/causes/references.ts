// Follows a reference through locals, variables and outputs.
import {
  isWithinModule,
  NOT_OBJECTS,
  reachable,
  spanOf,
  stepKey,
  type Attribute,
  type Declaration,
  type InstanceKey,
  type NameReference,
  type Span,
  type Step,
} from '../../../parser/index.js';
import { repetitionArgument, splitReference } from '../../editing/index.js';
import { membersOf, numberOf } from '../../evaluate/index.js';
import { memoised } from '../../predict/index.js';
import { traceAttribute } from './arguments.js';
import { traceSteps } from './expressions.js';
import { mapFlow, NOTHING, resizedBy, through, type Flow } from './flow.js';
import { keyIn, type Frame } from './frame.js';
import { callPath } from './instances.js';
import { resourceFlow } from './objects.js';
import { calledPlace, collectionOf, frameIn, type Place } from './places.js';
import { plainSource, resizersAmong, unsureSources, type Source } from './sources.js';

const MOST_CALLS_LISTED = 5000;

const hidden = (id: string, span: Span): Flow => ({ sources: [plainSource('hidden', id, span)] });

function once(place: Place, name: string, compute: () => Flow): Flow {
  return memoised(place.tracing.run.memo, place.flows, name, NOTHING, compute);
}

/** A local value, an output, or a variable of a called module. */
function valueFlow(place: Place, { address, kind, name, value, block }: Declaration, span: Span): Flow {
  const flow = once(place, address, () => {
    const { caller } = place;
    const argument = kind === 'variable' ? caller?.call.block.attributes.get(name) : undefined;
    if (caller && argument) return traceAttribute(argument, caller.frame);
    const own = value ?? block.attributes.get('default');
    return own ? traceAttribute(own, frameIn(place)) : NOTHING;
  });
  return through(flow, { node: place.module.scope.prefix + address, span });
}

/** With `only`, just that one, since the others may wait for the reader. */
function outputsFlow(called: Place, only: string | undefined, span: Span): Flow {
  const declarations = called.module.scope.module?.declarations;
  const named = only === undefined ? [...(declarations?.values() ?? [])] : [declarations?.get(`output.${only}`)];
  const outputs = named.flatMap((each) => (each?.kind === 'output' ? [each] : []));
  return mapFlow(outputs.map((output) => [output.name, valueFlow(called, output, span)]));
}

/** From the source where that lists them, and else from the plan. Undefined where neither does. */
function keysOfCall(place: Place, { name }: Declaration, repetition: Attribute): readonly InstanceKey[] | undefined {
  const { value } = collectionOf(place, repetition);
  const count = numberOf(value) ?? Infinity;
  if (count <= MOST_CALLS_LISTED) return Array.from({ length: count }, (_, i) => i);
  const members = membersOf(value, MOST_CALLS_LISTED);
  const keys = members.kind === 'listed' ? members.entries.map(([key]) => keyIn(key)) : [undefined];
  if (keys.every((key) => key !== undefined)) return keys;
  const planned = place.tracing.instances.keysOfCall(callPath(place.path, name));
  if (!planned.length) return undefined;
  return planned.toSorted((a, b) => (a < b ? -1 : 1));
}

/** Each instance of a call that is gone, by the nearest of its objects that the output is made from. */
function removalsOfCall(place: Place, call: Declaration, output: string | undefined, span: Span): Source[] {
  const { instances, run } = place.tracing;
  const removed = instances.removedWith(callPath(place.path, call.name));
  if (!removed.length) return [];
  const module = place.module.scope.prefix + call.address;
  const start = run.configuration.graph.byId.get(output ? `${module}.output.${output}` : `${module} (close)`);
  const behind = [...reachable(start ? [start] : [], 'needs', ({ to }) => isWithinModule(to.module, module))];
  return removed.flatMap((objects) => {
    const byResource = new Map(objects.map((object) => [object.resource, object]));
    const nearest = behind.flatMap(({ id }) => byResource.get(id) ?? []).slice(0, 1);
    return nearest.length ? resizersAmong([], nearest, span) : unsureSources(resizersAmong([], objects, span));
  });
}

function callFlow(place: Place, call: Declaration, steps: readonly Step[], span: Span): Flow {
  const repetition = repetitionArgument(call.block);
  const only = stepKey(steps[repetition ? 1 : 0])?.toString();
  const outputsAt = (key?: InstanceKey): Flow => {
    const called = calledPlace(place, call.name, key);
    return called ? outputsFlow(called, only, span) : hidden(place.module.scope.prefix + call.address, span);
  };
  if (!repetition) return outputsAt();
  const keys = keysOfCall(place, call, repetition);
  if (!keys) return { sources: outputsAt().sources, find: outputsAt };
  const all = { ...mapFlow(keys.map((key) => [key, outputsAt(key)])), isList: repetition.name === 'count' };
  return resizedBy(all, removalsOfCall(place, call, only, span));
}

function declaredFlow(place: Place, declaration: Declaration, steps: readonly Step[], span: Span): Flow {
  const { kind, address } = declaration;
  if (kind === 'variable' && !place.caller) return { sources: [plainSource('variable', address, declaration.span)] };
  if (kind === 'variable' || kind === 'local') return valueFlow(place, declaration, span);
  return kind === 'module' ? callFlow(place, declaration, steps, span) : resourceFlow(place, declaration, span);
}

export function resolveReference(place: Place, reference: NameReference, frame: Frame): Flow {
  if (NOT_OBJECTS.has(reference.root)) return NOTHING;
  const span = spanOf(frame.environment.file, reference);
  const { address, rest } = splitReference(reference);
  const { scope } = place.module;
  const declaration = scope.module?.declarations.get(address.replace(/^resource\./, ''));
  if (!declaration) return hidden(scope.prefix + address, span);
  // Each instance of the reader meets the same reference, so one without a computed key is worked out once.
  const fixed = rest.some((step) => step.kind === 'index' && step.key.kind !== 'literal') ? [] : rest;
  const start = once(place, `${span.file} ${span.start}`, () =>
    traceSteps(declaredFlow(place, declaration, rest, span), fixed, frame),
  );
  return traceSteps(start, rest.slice(fixed.length), frame);
}
