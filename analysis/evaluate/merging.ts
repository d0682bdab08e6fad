// A merge shares the fields of a big map. Copies would make a chain of merges cost the square of its length.
import { spend, tooLargeFor } from './budget.js';
import { fieldsOf, mapping, restOf, takenFrom } from './containers.js';
import { hiddenAmong, through, worstOf } from './doubts.js';
import type { Meter } from './environment.js';
import { isSensitive } from './sensitivity.js';
import { isSpelledOut, LARGEST_CONTAINER, sizeOf, weightOf, type Mapping, type Value } from './value.js';

const FEWEST_SHARED = 64;
const MOST_LAYERS = 32;

function allFields(maps: readonly Mapping[]): Map<string, Value> {
  const fields = new Map<string, Value>();
  for (const map of maps) for (const [name, field] of fieldsOf(map)) fields.set(name, field);
  return fields;
}

/** The fields of several maps, of which the later ones win. */
class LayeredFields implements ReadonlyMap<string, Value> {
  readonly layers: readonly Mapping[];
  readonly size: number;

  constructor(layers: readonly Mapping[], size: number) {
    this.layers = layers;
    this.size = size;
  }

  get(name: string): Value | undefined {
    const layer = this.layers.findLast(({ fields }) => fields.has(name));
    const field = layer?.fields.get(name);
    return layer && field && takenFrom(layer, field);
  }

  has(name: string): boolean {
    return this.layers.some(({ fields }) => fields.has(name));
  }

  forEach(visit: (field: Value, name: string, all: ReadonlyMap<string, Value>) => void): void {
    allFields(this.layers).forEach(visit);
  }

  keys(): MapIterator<string> {
    return allFields(this.layers).keys();
  }

  values(): MapIterator<Value> {
    return allFields(this.layers).values();
  }

  entries(): MapIterator<[string, Value]> {
    return allFields(this.layers).entries();
  }

  [Symbol.iterator](): MapIterator<[string, Value]> {
    return this.entries();
  }
}

function layersOf(map: Mapping): readonly Mapping[] {
  return map.fields instanceof LayeredFields ? map.fields.layers.map((layer) => through(layer, map.via)) : [map];
}

const fieldCount = (maps: readonly Mapping[]): number => maps.reduce((sum, { fields }) => sum + fields.size, 0);

function copied(meter: Meter, maps: readonly Mapping[]): Value {
  if (!spend(meter, fieldCount(maps))) return tooLargeFor(maps);
  return mapping(allFields(maps), undefined, maps.map(restOf).findLast(Boolean));
}

function areAlikeInSize({ fields: a }: Mapping, { fields: b }: Mapping): boolean {
  return a.size < 2 * b.size && b.size < 2 * a.size;
}

/** Joining only layers of a like size keeps them few, and copies each field seldom. */
function compacted(meter: Meter, layers: readonly Mapping[]): Mapping[] {
  const kept: Mapping[] = [];
  for (let top of layers) {
    for (let below = kept.at(-1); below && areAlikeInSize(below, top); below = kept.at(-1)) {
      const joined = copied(meter, [below, top]);
      if (joined.kind !== 'mapping') break;
      kept.pop();
      top = joined;
    }
    kept.push(top);
  }
  return kept;
}

function replacedFields({ fields: lower }: Mapping, { fields: upper }: Mapping): Value[] {
  const fewer = lower.size < upper.size ? lower : upper;
  return [...fewer.keys()].flatMap((name) => (upper.has(name) && lower.get(name)) || []);
}

/** Undefined where what is known of the whole does not follow from what is known of the two. */
function layered(meter: Meter, lower: Mapping, upper: Mapping): Mapping | undefined {
  const both = [lower, upper];
  const replaced = replacedFields(lower, upper);
  const size = replaced.reduce((left, field) => left - sizeOf(field), lower.size + upper.size - 1);
  if (size > LARGEST_CONTAINER || !replaced.every(isSpelledOut)) return undefined;
  const layers = compacted(meter, both.flatMap(layersOf));
  if (layers.length > MOST_LAYERS) return undefined;
  return {
    kind: 'mapping',
    fields: new LayeredFields(layers, fieldCount(both) - replaced.length),
    form: undefined,
    rest: undefined,
    doubt: worstOf(both),
    hidden: hiddenAmong(both),
    size,
    weight: replaced.reduce((left, field) => left - weightOf(field), lower.weight + upper.weight),
    depth: Math.max(lower.depth, upper.depth),
    isSensitive: both.some(isSensitive),
  };
}

/** The fields of all the maps, of which the later ones win. */
export function merged(meter: Meter, maps: readonly Mapping[]): Value {
  const half = fieldCount(maps) / 2;
  const at = maps.findIndex(({ fields }) => fields.size > half && fields.size >= FEWEST_SHARED);
  const biggest = maps[at];
  if (!biggest || maps.some(({ rest }) => rest)) return copied(meter, maps);
  const overlay = (lower: Value | undefined, upper: Value): Mapping | undefined => {
    if (lower?.kind !== 'mapping' || upper.kind !== 'mapping') return undefined;
    return layered(meter, lower, upper);
  };
  const [before, after] = [copied(meter, maps.slice(0, at)), copied(meter, maps.slice(at + 1))];
  return overlay(overlay(before, biggest), after) ?? copied(meter, maps);
}
