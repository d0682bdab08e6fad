// A resource's arguments at any depth, by their paths.
import {
  contentOf,
  isMetaBlock,
  nestedBlockType,
  spanOf,
  textOf,
  type Block,
  type Expression,
  type ObjectLiteral,
  type Span,
} from '../../../parser/index.js';

type Holder = Block | ObjectLiteral;

export interface Argument {
  /** After the blocks and objects around it: `metadata.namespace`. */
  readonly path: string;
  readonly value: Expression;
  readonly span: Span;
  /** One for each step of the path, from the resource's own block inwards. */
  readonly holders: readonly Holder[];
  /** The `for_each` of each dynamic block around it. */
  readonly loops: readonly Expression[];
}

type Place = Pick<Argument, 'holders' | 'loops'> & { readonly prefix: string };

/** Told of each argument. It builds that only if it wants it, since a big configuration has a million. */
type Visit = (path: string, value: Expression, build: () => Argument) => void;

function visitValue(place: Place, name: string, value: Expression, span: Span, visit: Visit): void {
  const { prefix, holders, loops } = place;
  const path = prefix + name;
  if (value.kind !== 'object') return visit(path, value, () => ({ path, value, span, holders, loops }));
  const inner = { prefix: `${path}.`, holders: [...holders, value], loops };
  for (const item of value.items) {
    const itemSpan = spanOf(span.file, { start: item.key.start, end: item.value.end });
    visitValue(inner, textOf(item.key) ?? '', item.value, itemSpan, visit);
  }
}

function visitBlock(block: Block, place: Place, visit: Visit): void {
  for (const attribute of block.attributes.values())
    visitValue(place, attribute.name, attribute.value, attribute, visit);
  for (const inner of block.blocks) {
    const isDynamic = inner.type === 'dynamic';
    const body = isDynamic ? contentOf(inner) : inner;
    if (!body || (!place.prefix && isMetaBlock(inner))) continue;
    const loop = isDynamic ? inner.attributes.get('for_each')?.value : undefined;
    const prefix = `${place.prefix}${nestedBlockType(inner)}.`;
    const loops = loop ? [...place.loops, loop] : place.loops;
    visitBlock(body, { prefix, holders: [...place.holders, body], loops }, visit);
  }
}

export function argumentsWhere(block: Block, isWanted: (path: string, value: Expression) => boolean): Argument[] {
  const found: Argument[] = [];
  visitBlock(block, { prefix: '', holders: [block], loops: [] }, (path, value, build) => {
    if (isWanted(path, value)) found.push(build());
  });
  return found;
}

export function argumentAt(block: Block, wanted: string): Argument | undefined {
  return argumentsWhere(block, (path) => path === wanted)[0];
}

/** The argument at `path` from the block of `near`, or else from the closest block around that. */
export function nearestArgument(block: Block, near: Argument, path: string): Argument | undefined {
  const depthOf = ({ holders }: Argument): number => holders.length - path.split('.').length;
  const named = argumentsWhere(block, (each) => each === path || each.endsWith(`.${path}`));
  const around = named.filter((each) => each.holders[depthOf(each)] === near.holders[depthOf(each)]);
  return around.sort((a, b) => depthOf(b) - depthOf(a))[0];
}
