import type { Block } from '../hcl/index.js';
import { nestedBlockType } from './meta-arguments.js';

function mergeLifecycle(original: Block | undefined, override: Block): Block {
  // Terraform accepts `replace_triggered_by` in an override, and ignores it.
  const settings = [...override.attributes].filter(([name]) => name !== 'replace_triggered_by');
  return { ...(original ?? override), attributes: new Map([...(original?.attributes ?? []), ...settings]) };
}

/** Arguments replace their namesakes, and a nested block replaces all blocks of its type. */
export function mergeOverride(original: Block, override: Block): Block {
  if (original.type === 'ephemeral') return original;
  const incoming = override.blocks
    .filter(({ type }) => type !== 'validation')
    .map((block) =>
      block.type === 'lifecycle'
        ? mergeLifecycle(
            original.blocks.find(({ type }) => type === 'lifecycle'),
            block,
          )
        : block,
    );
  const replaced = new Set([...incoming.map(nestedBlockType), ...override.attributes.keys()]);
  return {
    ...original,
    attributes: new Map([...[...original.attributes].filter(([name]) => !replaced.has(name)), ...override.attributes]),
    blocks: [...original.blocks.filter((block) => !replaced.has(nestedBlockType(block))), ...incoming],
  };
}
