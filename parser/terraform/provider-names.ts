import { asReference, parseExpression, type Attribute, type Block, type Expression } from '../hcl/index.js';
import { textOf } from './blocks.js';
import type { Module, ProviderRequirement } from './model.js';

/** A provider configuration as one module names it. */
export interface ProviderKey {
  readonly name: string;
  readonly alias: string | undefined;
}

export function readProviderKey(expression: Expression | undefined): ProviderKey | undefined {
  const text = textOf(expression);
  const written = text === undefined ? expression : parseExpression(text);
  const { source, steps } = written?.kind === 'access' ? written : { source: written, steps: [] };
  // The `null` provider's name is also a keyword.
  const reference =
    source?.kind === 'literal' && source.value === null ? { root: 'null', steps } : asReference(written);
  const [step] = reference?.steps ?? [];
  return reference && { name: reference.root, alias: step?.kind === 'attribute' ? step.name : undefined };
}

/** The configuration that a resource asks for: its `provider`, or else its type up to the first underscore. */
export function providerKeyOf(type: string, block: Block): ProviderKey {
  const underscore = type.indexOf('_');
  return (
    readProviderKey(block.attributes.get('provider')?.value) ?? {
      name: underscore < 0 ? type : type.slice(0, underscore),
      alias: undefined,
    }
  );
}

/** `HOST/NAMESPACE/TYPE` for a module's local provider name. */
export function providerAddress(module: Module | undefined, name: string): string {
  const source = module?.requirements.get(name)?.source?.toLowerCase();
  if (!source)
    return name === 'terraform' ? 'terraform.io/builtin/terraform' : `registry.terraform.io/hashicorp/${name}`;
  const parts = source.split('/');
  return [...['registry.terraform.io', 'hashicorp'].slice(0, Math.max(0, 3 - parts.length)), ...parts].join('/');
}

function readRequirement(attribute: Attribute): ProviderRequirement {
  const { value } = attribute;
  const field = (name: string): Expression | undefined =>
    value.kind === 'object' ? value.items.find(({ key }) => textOf(key) === name)?.value : undefined;
  const aliases = field('configuration_aliases');
  return {
    source: textOf(field('source')),
    version: textOf(field('version') ?? value),
    aliases: aliases?.kind === 'tuple' ? aliases.items.flatMap((item) => readProviderKey(item)?.alias ?? []) : [],
    span: attribute,
  };
}

export function readRequirements(blocks: readonly Block[]): Map<string, ProviderRequirement> {
  const entries = blocks
    .filter(({ type }) => type === 'terraform')
    .flatMap((block) => block.blocks)
    .flatMap(({ type, attributes }) => (type === 'required_providers' ? [...attributes.values()] : []));
  return new Map(entries.map((attribute) => [attribute.name, readRequirement(attribute)]));
}
