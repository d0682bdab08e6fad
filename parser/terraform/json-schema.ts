import type { JsonSchema } from '../hcl/index.js';

const RESOURCE_BLOCKS = { lifecycle: 0, provisioner: 1, connection: 0 };
const CONDITIONS = { precondition: 0, postcondition: 0 };

/** Label counts of the blocks that Terraform itself defines, by parent block. */
const BLOCKS = new Map(
  Object.entries<Record<string, number>>({
    '': {
      resource: 2,
      data: 2,
      ephemeral: 2,
      action: 2,
      variable: 1,
      output: 1,
      module: 1,
      provider: 1,
      check: 1,
      locals: 0,
      terraform: 0,
      language: 0,
      import: 0,
      moved: 0,
      removed: 0,
    },
    resource: RESOURCE_BLOCKS,
    data: { lifecycle: 0 },
    ephemeral: { lifecycle: 0 },
    removed: RESOURCE_BLOCKS,
    action: { config: 0 },
    lifecycle: { ...CONDITIONS, action_trigger: 0 },
    output: CONDITIONS,
    provisioner: { connection: 0 },
    variable: { validation: 0 },
    check: { data: 2, assert: 0 },
    terraform: { required_providers: 0, backend: 1, cloud: 0 },
    backend: { workspaces: 0 },
    cloud: { workspaces: 0 },
    dynamic: { content: 0 },
  }).map(([parent, blocks]) => [parent, new Map(Object.entries(blocks))]),
);

const hasProviderBlocks = ([top = '']: readonly string[]): boolean =>
  /^(resource|data|ephemeral|action|provider|check)$/.test(top);

export const TERRAFORM_JSON: JsonSchema = {
  mayHoldBlocks: hasProviderBlocks,
  labelCount(parents, name, holdsKey) {
    const parent = parents.at(-1) ?? '';
    const known = BLOCKS.get(parent)?.get(name);
    if (known !== undefined || parent === 'dynamic' || !hasProviderBlocks(parents)) return known;
    // A provider's own blocks read as values, which have the same references, unless a `dynamic` block binds a name.
    if (!holdsKey('content') || !holdsKey('for_each')) return undefined;
    return name === 'dynamic' ? 1 : holdsKey('dynamic') ? 0 : undefined;
  },
  isLiteral: ([top, inner], name) =>
    top === 'terraform' ||
    top === 'language' ||
    (!inner && (top === 'variable' || (top === 'output' && name === 'description'))),
};

export const VARIABLES_JSON: JsonSchema = {
  labelCount: () => undefined,
  isLiteral: () => true,
  mayHoldBlocks: () => false,
};
