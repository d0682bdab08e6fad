// What any block says, whoever asks.
import { asReference, type Block, type Expression } from '../hcl/index.js';
import type { Span } from '../source/index.js';

const META_ARGUMENTS = new Set(['count', 'for_each', 'provider', 'depends_on']);
const META_BLOCKS = new Set(['lifecycle', 'provisioner', 'connection']);

/** Whether Terraform, and not the provider, reads this argument of a resource. */
export function isMetaArgument(name: string): boolean {
  return META_ARGUMENTS.has(name);
}

export function isMetaBlock({ type }: Block): boolean {
  return META_BLOCKS.has(type);
}

/** The type of a nested block, or of the blocks that a `dynamic` block makes. */
export function nestedBlockType({ type, labels }: Block): string {
  return type === 'dynamic' ? (labels[0] ?? type) : type;
}

/** The name by which a `dynamic` block's content reads each member. */
export function iteratorName(block: Block): string {
  return asReference(block.attributes.get('iterator')?.value)?.root ?? nestedBlockType(block);
}

/** The body that a `dynamic` block repeats. */
export function contentOf({ blocks }: Block): Block | undefined {
  return blocks.find(({ type }) => type === 'content');
}

export const headerSpan = ({ file, start, bodyStart }: Block): Span => ({ file, start, end: bodyStart });

/** The value of a plain string. */
export function textOf(expression: Expression | undefined): string | undefined {
  return expression?.kind === 'literal' && typeof expression.value === 'string' ? expression.value : undefined;
}

/** Whether a variable or an output says anything but `false` to `sensitive` or `ephemeral`. */
export function isDeclaredSensitive({ block }: { readonly block: Block }): boolean {
  return ['sensitive', 'ephemeral'].some((name) => {
    const flag = block.attributes.get(name)?.value;
    return flag !== undefined && (flag.kind !== 'literal' || flag.value !== false);
  });
}

export function isDestroyProvisioner({ type, attributes }: Block): boolean {
  return type === 'provisioner' && asReference(attributes.get('when')?.value)?.root === 'destroy';
}
