// Follows two values that differ back to where they part.
import type { Span } from '../../../parser/index.js';
import { joinTrails, lastHop, type Trail } from '../../evaluate/index.js';
import { causeThrough, type Cause } from '../change.js';
import { partsOf, type Form } from './form.js';

type Pair = readonly [old: Form | undefined, current: Form];

const MOST_STEPS = 10_000;

const differ = ([old, current]: Pair): boolean => old?.shape.id !== current.shape.id;

/** The first part that differs. One that is new has nothing beside it. */
function partThatDiffers(old: Form | undefined, current: Form): Pair | undefined {
  const [a, b] = [old?.shape.content, current.shape.content];
  if (a?.kind === 'map' && b.kind === 'map')
    return [...b.fields].map(([name, field]): Pair => [a.fields.get(name), field]).find(differ);
  if (!old || a?.kind !== b.kind) return undefined;
  const [olds, news] = [partsOf(old), partsOf(current)];
  if (olds.length === news.length) return news.map((part, i): Pair => [olds[i], part]).find(differ);
  const known = new Set(olds.map(({ shape }) => shape.id));
  const added = news.find(({ shape }) => !known.has(shape.id));
  return added && [undefined, added];
}

/** One step towards the cause, with the references that it passes. */
function stepBack(old: Form | undefined, current: Form): [next: Pair | undefined, way?: Trail | undefined] {
  const [a, b] = [old?.origin, current.origin];
  if (a?.kind === 'reference' && b.kind === 'reference' && a.name === b.name) return [[a.target, b.target], b.hop];
  if (a?.kind === 'member' && b.kind === 'member') {
    if (differ([a.key, b.key])) return [[a.key, b.key]];
    const isOtherSource =
      b.source.origin.kind === 'reference' &&
      a.source.origin.kind === 'reference' &&
      a.source.origin.name !== b.source.origin.name;
    return isOtherSource && b.member.origin.kind !== 'effect' ? [undefined] : [[a.member, b.member], b.source.way];
  }
  if (a?.kind !== 'written' || b.kind !== 'written') return [undefined];
  if (!a.inputs && !b.inputs) return [partThatDiffers(old, current)];
  if (a.inputs?.length !== b.inputs?.length) return [undefined];
  return [b.inputs?.map((input, i): Pair => [a.inputs?.[i], input]).find(differ)];
}

/** `node` holds the new value, at `span`. */
export function blame(old: Form | undefined, current: Form, node: string, span: Span): Cause {
  let pair: Pair | undefined = [old, current];
  let trail: Trail | undefined;
  let place = span;
  for (let steps = 0; pair && steps < MOST_STEPS; steps++) {
    const { origin }: Form = pair[1];
    if (origin.kind === 'effect') return causeThrough(origin.cause, trail);
    if (origin.kind === 'file') {
      const file = { file: origin.path, start: 0, end: 0 };
      return { trail, first: { kind: 'file', node: origin.path, span: file } };
    }
    place =
      (origin.kind === 'written' ? origin.span : origin.kind === 'reference' ? origin.hop.span : undefined) ?? place;
    const [next, way] = stepBack(...pair);
    trail = joinTrails(trail, way);
    pair = next;
  }
  return { trail, first: { kind: 'edit', node: lastHop(trail)?.node ?? node, span: place } };
}
