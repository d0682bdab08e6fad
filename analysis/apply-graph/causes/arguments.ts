import {
  contentOf,
  iteratorName,
  nestedBlockType,
  spanOf,
  type Attribute,
  type Block,
  type Span,
} from '../../../parser/index.js';
import { evaluateAttribute } from '../../evaluate/index.js';
import { keyAndValue } from '../../predict/index.js';
import { trace } from './expressions.js';
import { madeFrom, mapFlow, somePartOf, type Flow } from './flow.js';
import { bound, type Frame, type Traced } from './frame.js';
import { anyEntryIn, entriesIn, repeated, type Entry } from './loops.js';

export function traceAttribute({ file, value }: Attribute, frame: Frame): Flow {
  return trace(value, { ...frame, environment: { ...frame.environment, file } });
}

export const tracedAttribute = (attribute: Attribute, frame: Frame): Traced => ({
  value: evaluateAttribute(attribute, frame.environment),
  flow: traceAttribute(attribute, frame),
});

/** What `each` or the iterator of a `dynamic` block stands for. */
export const iteratorOf = ({ key, value }: Entry): Traced => ({
  value: keyAndValue(key.value, value.value),
  flow: mapFlow([
    ['key', key.flow],
    ['value', value.flow],
  ]),
});

/** The blocks that one nested block stands for. */
function traceNested(block: Block, frame: Frame): Flow[] {
  if (block.type !== 'dynamic') return [traceBody(block, frame)];
  const [source, content] = [block.attributes.get('for_each'), contentOf(block)];
  if (!source || !content) return [];
  const iterator = iteratorName(block);
  const collection = tracedAttribute(source, frame);
  const entries = entriesIn(collection, frame);
  const inner = repeated(frame, entries?.length ?? 1);
  const expand = (entry: Entry): Flow => traceBody(content, bound(inner, iterator, iteratorOf(entry)));
  const blocks = entries?.map(expand) ?? [somePartOf(expand(anyEntryIn(collection)))];
  // The collection decides how many blocks there are.
  return collection.flow.members ? blocks : [...blocks, somePartOf(collection.flow)];
}

function traceBody({ attributes, blocks }: Block, frame: Frame): Flow {
  return madeFrom([
    ...[...attributes.values()].map((attribute) => traceAttribute(attribute, frame)),
    ...blocks.flatMap((nested) => traceNested(nested, frame)),
  ]);
}

const blocksNamed = ({ blocks }: Block, name: string): Block[] =>
  blocks.filter((nested) => nestedBlockType(nested) === name);

/** Where a block sets an argument, or has its first nested block of that name. */
export function placeOfArgument(block: Block, name: string): Span | undefined {
  const written = block.attributes.get(name) ?? blocksNamed(block, name)[0];
  return written && spanOf(written.file, written);
}

export function traceArgument(block: Block, name: string, frame: Frame): Flow {
  const attribute = block.attributes.get(name);
  if (attribute) return traceAttribute(attribute, frame);
  return madeFrom(blocksNamed(block, name).flatMap((nested) => traceNested(nested, frame)));
}
