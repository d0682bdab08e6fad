// What a value is made from.
import type { Span } from '../../../parser/index.js';
import { joinTrails, type Trail } from '../../evaluate/index.js';
import type { PlannedInstance } from '../run.js';
import { effectOn, type Effect } from './effects.js';

interface Found {
  /** The variable, the instance or the function. Empty for a literal. */
  readonly name: string;
  readonly span: Span | undefined;
  /** The locals, variables and outputs on the way from the reader. */
  readonly trail?: Trail | undefined;
  /** False where the reader may take another member, instance or branch. */
  readonly isSure: boolean;
}

export interface ChangeSource extends Found {
  readonly kind: 'change';
  readonly instance: PlannedInstance;
  readonly effect: Effect;
}

/**
 * An `object` is one that the plan does not change. Behind a `hidden` value there may be anything. The `provider` gives
 * what the block does not set.
 */
interface PlainSource extends Found {
  readonly kind: 'variable' | 'literal' | 'file' | 'object' | 'volatile' | 'hidden' | 'provider';
}

export type Source = ChangeSource | PlainSource;

/** Of each sort, so that a value made from thousands of instances costs no more to pass on. */
export const MOST_SOURCES = 50;

export const plainSource = (kind: PlainSource['kind'], name: string, span: Span | undefined): Source => ({
  kind,
  name,
  span,
  isSure: true,
});

export const isKnownChange = (source: Source): boolean => source.kind === 'change' && source.effect === 'differs';
export const isUnknownChange = (source: Source): boolean => source.kind === 'change' && source.effect === 'unknown';

/** One attribute of a planned instance, or all of it. */
export function sourceIn(instance: PlannedInstance, attribute: string | undefined, span: Span | undefined): Source {
  const effect = effectOn(instance, attribute);
  if (!effect) return plainSource('object', instance.address, span);
  // A new object may take the place of one that had the same value.
  const isSure = effect === 'unknown' || instance.action !== 'create';
  return { kind: 'change', name: instance.address, span, isSure, instance, effect };
}

/** The instances that a collection gains or loses. Where it does both, it may hold the same under other keys. */
export function resizersAmong(
  created: readonly PlannedInstance[],
  removed: readonly PlannedInstance[],
  span: Span | undefined,
): Source[] {
  const isSure = !created.length || !removed.length;
  const sourceOf = (instance: PlannedInstance): Source => {
    return { kind: 'change', name: instance.address, span, isSure, instance, effect: 'differs' };
  };
  return joinSources([[...removed, ...created].map(sourceOf)]);
}

/** Each once, and sure if it is by any way. */
export function joinSources(groups: readonly (readonly Source[])[]): Source[] {
  const kept = new Map<string, Source>();
  const counts = new Map<string, number>();
  for (const source of groups.flat()) {
    const sort = source.kind === 'change' ? source.effect : source.kind;
    const id = `${sort} ${source.name || `${source.span?.file ?? ''} ${source.span?.start ?? ''}`}`;
    const earlier = kept.get(id);
    if (earlier && (earlier.isSure || !source.isSure)) continue;
    const group = `${sort} ${String(source.isSure)}`;
    const count = counts.get(group) ?? 0;
    if (count >= MOST_SOURCES) continue;
    counts.set(group, count + 1);
    kept.set(id, source);
  }
  return [...kept.values()];
}

export const unsureSources = (sources: readonly Source[]): Source[] =>
  sources.map((source) => ({ ...source, isSure: false }));

export const sourcesThrough = (sources: readonly Source[], way: Trail | undefined): Source[] =>
  sources.map((source) => ({ ...source, trail: joinTrails(way, source.trail) }));
