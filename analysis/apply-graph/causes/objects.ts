// What a reference to a resource or a data source yields.
import type { Declaration, Span } from '../../../parser/index.js';
import { repetitionArgument } from '../../editing/index.js';
import type { PlannedInstance } from '../run.js';
import { traceArgument } from './arguments.js';
import { listFlow, mapFlow, memberAt, NOTHING, resizedBy, through, type Flow, type Key } from './flow.js';
import { frameOfInstance, type Place } from './places.js';
import { plainSource, resizersAmong, sourceIn, unsureSources, type ChangeSource } from './sources.js';

const LONGEST_LIST = 100_000;

/** A member of an argument that the plan changes. The plan names only the whole, so that member may be as it was. */
function partOfArgument(whole: ChangeSource, written: Flow): Flow {
  const mayBeUnknown = !written.sources.length || written.sources.some(({ kind }) => kind === 'volatile');
  return {
    sources: [{ ...whole, isSure: false, effect: mayBeUnknown ? whole.effect : 'differs' }],
    find: (key, depth) => partOfArgument(whole, memberAt(written, key, depth) ?? NOTHING),
  };
}

function instanceFlow(place: Place, declaration: Declaration, instance: PlannedInstance, span: Span): Flow {
  const { block } = declaration;
  const attributeFlow = (name: string): Flow => {
    const source = sourceIn(instance, name, span);
    if (source.kind !== 'change' || source.effect === 'pending' || !block.attributes.has(name))
      return { sources: [source] };
    const find: Flow['find'] = (key, depth) => {
      const written = traceArgument(block, name, frameOfInstance(place, declaration, instance.parsed.key));
      const member = memberAt(through(written, { node: instance.address, span }), key, depth);
      // Where other changes reach the argument, the instance only hands on whatever this member is made from.
      const isHandedOn = written.sources.some((each) => each.kind === 'change' && each.effect !== 'pending');
      return member && isHandedOn ? member : partOfArgument(source, member ?? NOTHING);
    };
    return { sources: [source], find };
  };
  return { sources: [sourceIn(instance, undefined, span)], isObject: true, find: (key) => attributeFlow(String(key)) };
}

function instancesFlow(place: Place, declaration: Declaration, span: Span): Flow {
  const id = place.module.scope.prefix + declaration.address;
  const instances = place.tracing.instances.within(place.path, id);
  const flowOf = (instance: PlannedInstance): Flow => instanceFlow(place, declaration, instance, span);
  const repetition = repetitionArgument(declaration.block)?.name;
  // A lookup that was read during the plan has no entry in it.
  const unlisted = { sources: [plainSource('object', id, span)] };
  const [first] = instances;
  if (!first) return repetition && declaration.kind === 'resource' ? listFlow([]) : unlisted;
  if (!repetition) return flowOf(first);

  const keyed = mapFlow(instances.map((instance) => [instance.parsed.key ?? '', flowOf(instance)]));
  const find = (key: Key): Flow => memberAt(keyed, key) ?? unlisted;
  if (declaration.kind !== 'resource') return { sources: keyed.sources, find };
  if (repetition === 'for_each') return keyed;
  // A targeted run lacks some indexes.
  const length = instances.reduce((most, { parsed }) => Math.max(most, Number(parsed.key ?? 0) + 1), 0);
  return listFlow(Array.from({ length: Math.min(length, LONGEST_LIST) }, (_, index) => find(index)));
}

/** All the instances that the plan has in one instance of the module. */
export function resourceFlow(place: Place, declaration: Declaration, span: Span): Flow {
  const flow = instancesFlow(place, declaration, span);
  if (declaration.kind !== 'resource' || !repetitionArgument(declaration.block)) return flow;
  const id = place.module.scope.prefix + declaration.address;
  const { within, removedFrom } = place.tracing.instances;
  const kept = within(place.path, id);
  const created = kept.filter(({ action, isVanished }) => action === 'create' && !isVanished);
  const resizers = resizersAmong(created, removedFrom(place.path, id), span);
  // A resource that is all new may have had another name.
  return resizedBy(flow, created.length && created.length === kept.length ? unsureSources(resizers) : resizers);
}
