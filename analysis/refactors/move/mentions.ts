// Every place where a module's code names one of its blocks, whether or not that makes an edge.
import {
  referencesInBlock,
  referencesInLocal,
  spanOf,
  type Block,
  type Module,
  type Reference,
  type Span,
} from '../../../parser/index.js';
import { attributesIn, referencesIn, splitReference } from '../../editing/index.js';

/** An `action_trigger` that runs after a change makes no edge. */
function withoutEdges({ blocks }: Block): Block[] {
  const lifecycles = blocks.filter(({ type }) => type === 'lifecycle');
  return lifecycles.flatMap((lifecycle) => lifecycle.blocks.filter(({ type }) => type === 'action_trigger'));
}

/** Each block is read by itself, since an override file hides arguments that must stay true too. */
function referencesOfBlock(block: Block): Reference[] {
  switch (block.type) {
    case 'locals':
      return [...block.attributes.values()].flatMap((attribute) => referencesInLocal(attribute, []));
    case 'check':
      return [...referencesInBlock('check', block, []), ...block.blocks.flatMap(referencesOfBlock)];
    case 'resource':
    case 'data':
    case 'ephemeral':
    case 'action':
    case 'variable':
    case 'output':
    case 'module':
    case 'provider':
    case 'import':
      return referencesInBlock(block.type, block, []);
    default:
      return [];
  }
}

/** The step that holds the block's name, in each reference to it. */
export function namesOf({ files }: Module, address: string): Span[] {
  const blocks = files.flatMap(({ parsed }) => parsed.blocks);
  const references = blocks.flatMap(referencesOfBlock).filter(({ target }) => target === address);
  const steps = references.flatMap(({ file, syntax, addressSteps }) => {
    const step = syntax.steps[addressSteps - 1];
    return step ? spanOf(file, step) : [];
  });
  for (const { file, value } of blocks.flatMap(withoutEdges).flatMap(attributesIn)) {
    for (const reference of referencesIn(value)) {
      const { address: named, rest } = splitReference(reference);
      const step = reference.steps.at(-rest.length - 1);
      if (step && named.replace(/^resource\./, '') === address) steps.push(spanOf(file, step));
    }
  }
  return steps;
}
