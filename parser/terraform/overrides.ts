import { asReference, type Attribute, type Block } from '../hcl/index.js';
import { nestedBlockType } from './meta-arguments.js';

function mergeLifecycle(original: Block | undefined, override: Block): Block {
  const ignoresAll = asReference(original?.attributes.get('ignore_changes')?.value)?.root === 'all';
  // Terraform accepts these in an override, and keeps the original.
  const hasNoEffect = ({ name, value }: Attribute): boolean =>
    name === 'replace_triggered_by' ||
    (name === 'ignore_changes' && (ignoresAll || (value.kind === 'tuple' && !value.items.length)));
  const settings = [...override.attributes].filter(([, attribute]) => !hasNoEffect(attribute));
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
