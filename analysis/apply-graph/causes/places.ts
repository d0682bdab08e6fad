// The module instances that a plan names, and what `count` and `each` stand for in an instance.
import {
  remembered,
  type Attribute,
  type Declaration,
  type Expression,
  type InstanceKey,
  type Module,
  type NameReference,
} from '../../../parser/index.js';
import { localOf, repetitionArgument, unwrap, variableOf } from '../../editing/index.js';
import { constant, mapping, member, OPAQUE } from '../../evaluate/index.js';
import { calledModule, moduleEnvironment, type Cell, type ModuleInstance, type Run } from '../../predict/index.js';
import { iteratorOf, tracedAttribute } from './arguments.js';
import { memberAt, NOTHING, type Flow } from './flow.js';
import { bound, type Frame, type Traced } from './frame.js';
import { callPath, type Instances } from './instances.js';
import { anyEntryIn, knownKey } from './loops.js';

interface Tracing {
  /** Evaluates keys and conditions from the source. */
  readonly run: Run;
  readonly instances: Instances;
  /** It is handed down, since all that it needs would import it in turn. */
  readonly resolve: (place: Place, reference: NameReference, frame: Frame) => Flow;
}

/** One instance of a module. */
export interface Place {
  readonly tracing: Tracing;
  /** With its keys. */
  readonly path: string;
  readonly module: ModuleInstance;
  readonly caller: { readonly place: Place; readonly call: Declaration; readonly frame: Frame } | undefined;
  readonly flows: Map<string, Cell<Flow>>;
  readonly collections: Map<Attribute, Traced>;
  readonly children: Map<string, Place>;
  readonly kept: Frame['kept'];
}

export function createPlace(tracing: Tracing, path: string, module: ModuleInstance, caller?: Place['caller']): Place {
  const kept = { invariants: new Map<Expression, Flow>(), anyMembers: new WeakMap<Flow, Flow>() };
  return { tracing, path, module, caller, kept, flows: new Map(), collections: new Map(), children: new Map() };
}

export function frameIn(place: Place): Frame {
  return {
    environment: moduleEnvironment(place.module),
    names: new Map(),
    kept: place.kept,
    resolve: (reference, frame) => place.tracing.resolve(place, reference, frame),
  };
}

const MOST_LOCALS_FOLLOWED = 20;

/** The members of a set are their own keys, so the plan shows them even where the source does not. */
function isWrittenAsSet(module: Module | undefined, expression: Expression, depth = 0): boolean {
  const inner = unwrap(expression);
  if (inner.kind === 'call') return ['toset', 'set', 'fileset', 'setunion', 'setsubtract'].includes(inner.name);
  if (!module || inner.kind !== 'reference' || inner.steps.length !== 1 || depth > MOST_LOCALS_FOLLOWED) return false;
  const definition = localOf(module, inner) ?? variableOf(module, inner)?.block.attributes.get('type');
  return !!definition && isWrittenAsSet(module, definition.value, depth + 1);
}

export function collectionOf(place: Place, forEach: Attribute): Traced {
  return remembered(place.collections, forEach, () => tracedAttribute(forEach, frameIn(place)));
}

function eachValue(place: Place, forEach: Attribute, key: InstanceKey): Traced {
  const { value, flow } = collectionOf(place, forEach);
  if (value.kind === 'list' || isWrittenAsSet(place.module.scope.module, forEach.value)) return knownKey(key);
  return { value: member(value, constant(key)), flow: memberAt(flow, key) ?? NOTHING };
}

/** Inside one instance of a resource or a call. Without a key, it stands for any. */
export function frameOfInstance(place: Place, { block }: Declaration, key: InstanceKey | undefined): Frame {
  const frame = frameIn(place);
  const repetition = repetitionArgument(block);
  if (!repetition) return frame;
  if (repetition.name === 'count') {
    const index = key === undefined ? OPAQUE : constant(key);
    return bound(frame, 'count', { value: mapping(new Map([['index', index]]), 'object'), flow: NOTHING });
  }
  const entry =
    key === undefined
      ? anyEntryIn(collectionOf(place, repetition))
      : { key: knownKey(key), value: eachValue(place, repetition, key) };
  return bound(frame, 'each', iteratorOf(entry));
}

/** Undefined where the source of the module is missing. */
export function calledPlace(place: Place, name: string, key: InstanceKey | undefined): Place | undefined {
  const { tracing, module, children } = place;
  const scope = module.scope.children.get(name);
  const call = scope?.caller?.call;
  if (!scope?.module || !call) return undefined;
  const path = callPath(place.path, name, key);
  return remembered(children, path, () => {
    const frame = frameOfInstance(place, call, key);
    const { names } = frame.environment;
    const instance = { declaration: call, module, key, names, isSample: false, surelyExists: true };
    return createPlace(tracing, path, calledModule(tracing.run, instance, scope), { place, call, frame });
  });
}
