// Whether a lookup finds the resource that takes its place, whatever the variables hold.
import type { Declared, GraphNode } from '../../parser/index.js';
import { constant, member as memberOfValue, type Value } from '../evaluate/index.js';
import { valuesOf, type Run } from '../predict/index.js';
import type { Difference, Premise, Setting, StandIn } from './difference.js';
import { instanceIn, type Sides } from './sides.js';
import { equivalence, inInstance, member, termOf } from './terms/index.js';
import { surelyDiffer } from './values.js';

function endsOf({ configuration: { declared } }: Run, lookup: GraphNode, { resource }: StandIn): Declared[] {
  return [lookup, resource].flatMap(({ index }) => declared[index] ?? []);
}

function holdsAlways(
  { before, correspondence }: Sides,
  [lookup, resource]: readonly Declared[],
  premise: Premise,
): boolean {
  if (!lookup || !resource) return false;
  const asker = instanceIn(before, lookup);
  const target = instanceIn(before, resource);
  // Two blocks that repeat alike are compared key by key.
  const found = asker.key && target.key ? { ...target, key: asker.key } : target;
  const written = termOf(premise.written, inInstance(found));
  const own = premise.key === undefined ? written : member(written, premise.key);
  return equivalence(correspondence, termOf(premise.asked, inInstance(asker)), own) !== 'unproved';
}

function isRefuted(run: Run, [lookup, resource]: readonly Declared[], { asked, written, key }: Premise): boolean {
  if (!lookup || !resource) return false;
  const own = (value: Value): Value => (key === undefined ? value : memberOfValue(value, constant(key)));
  const existing = valuesOf(run, resource, written).map(own);
  return valuesOf(run, lookup, asked).some((wanted) => existing.every((value) => surelyDiffer(wanted, value)));
}

export function* unprovedStandIns(sides: Sides): Iterable<Difference> {
  for (const [lookup, standIn] of sides.standIns) {
    const { id } = lookup;
    const ends = standIn && endsOf(sides.before.run, lookup, standIn);
    if (!ends) yield { kind: 'other-object', id, resource: undefined, setting: { kind: 'as-given' } };
    else if (!standIn.premises.every((premise) => holdsAlways(sides, ends, premise)))
      yield { kind: 'other-object', id, resource: standIn.resource.id };
  }
}

/** `run` is of the old revision. */
export function* refutedStandIns({ standIns }: Sides, run: Run, setting: Setting): Iterable<Difference> {
  for (const [lookup, standIn] of standIns)
    if (standIn?.premises.some((premise) => isRefuted(run, endsOf(run, lookup, standIn), premise)))
      yield { kind: 'other-object', id: lookup.id, resource: standIn.resource.id, setting };
}
