import {
  asReference,
  childrenOf,
  stepKey,
  visitReferences,
  type Attribute,
  type Block,
  type Expression,
  type NameReference,
} from '../hcl/index.js';
import { gap, spanOf, type Diagnostic, type Span } from '../source/index.js';
import type { Reference, ReferenceRole } from '../graph/index.js';
import { headerSpan, isDestroyProvisioner, iteratorName } from './blocks.js';
import type { DeclarationKind } from './model.js';

interface Search {
  readonly found: Reference[];
  readonly diagnostics: Diagnostic[];
}

/** Where in a declaration the search is. */
interface Place {
  readonly path: string;
  readonly role: ReferenceRole;
  readonly iterators: readonly string[];
}

const TOP: Place = { path: '', role: 'argument', iterators: [] };
export const NOT_OBJECTS = new Set(['path', 'terraform', 'tofu', 'count', 'each', 'self']);
export const THREE_PART_ROOTS = new Set(['data', 'ephemeral', 'action', 'resource']);

/** Arguments that hold names or constants, which only look like references. */
const NOT_EVALUATED: Partial<Record<DeclarationKind | 'import', readonly string[]>> = {
  module: ['source', 'version'],
  provider: ['alias', 'version'],
  variable: ['type', 'default', 'description', 'sensitive', 'nullable', 'ephemeral', 'const', 'deprecated'],
  output: ['type'],
  import: ['provider'],
};

const PROVIDER_ARGUMENT: Partial<Record<DeclarationKind, string>> = {
  resource: 'provider',
  data: 'provider',
  ephemeral: 'provider',
  action: 'provider',
  module: 'providers',
};

const LIFECYCLE_ARGUMENTS = new Set([
  'create_before_destroy',
  'prevent_destroy',
  'ignore_changes',
  'replace_triggered_by',
  'enabled',
  'destroy',
]);

function outputNamed({ steps: [, second, third] }: NameReference): string | undefined {
  if (second?.kind === 'attribute') return second.name;
  return stepKey(second) !== undefined && third?.kind === 'attribute' ? third.name : undefined;
}

function record(search: Search, holder: Attribute, place: Place, role: ReferenceRole, syntax: NameReference): void {
  const { root, steps, start, end } = syntax;
  if (NOT_OBJECTS.has(root) || place.iterators.includes(root)) return;
  const addressSteps = THREE_PART_ROOTS.has(root) ? 2 : 1;
  const first = steps[0];
  const last = steps[addressSteps - 1];
  if (first?.kind !== 'attribute' || last?.kind !== 'attribute') {
    // Any other word may be a password that lacks its quotes.
    const word = /^(var|local|module|data|[a-z]+(_[a-z\d]+)+)$/.test(root) ? `\`${root}\`` : 'This word';
    const message = `${word} is not a complete reference. If it is meant as text, put it in quotes.`;
    search.diagnostics.push(gap('warning', message, spanOf(holder.file, syntax)));
    return;
  }
  const head = root === 'resource' ? first.name : addressSteps === 2 ? `${root}.${first.name}` : root;
  const output = root === 'module' ? outputNamed(syntax) : undefined;
  const attribute = place.path + holder.name;
  search.found.push({
    file: holder.file,
    start,
    end,
    attribute,
    target: `${head}.${last.name}`,
    output,
    role,
    syntax,
    addressSteps,
    holder,
  });
}

function searchValue(search: Search, holder: Attribute, place: Place, role = place.role): void {
  if (holder.value.kind !== 'literal')
    visitReferences(holder.value, (syntax) => record(search, holder, place, role, syntax));
}

function searchAddresses(search: Search, holder: Attribute, place: Place, role: ReferenceRole): void {
  if (holder.value.kind !== 'tuple') return searchValue(search, holder, place, role);
  for (const item of holder.value.items) {
    visitReferences(asReference(item) ?? item, (syntax) => record(search, holder, place, role, syntax));
  }
}

/** `aws.by_region[local.region]` names a provider configuration, and only its key is evaluated. */
function searchProviderKeys(search: Search, holder: Attribute): void {
  const { value } = holder;
  const providers = value.kind === 'object' ? value.items.map((item) => item.value) : [value];
  for (const key of providers.flatMap(childrenOf)) {
    visitReferences(key, (syntax) => record(search, holder, TOP, 'provider', syntax));
  }
}

/** An import's `to` is an address, and only its keys are evaluated. */
function searchImport(search: Search, holder: Attribute): void {
  const place: Place = { ...TOP, path: 'import.' };
  const evaluated = holder.name === 'to' ? childrenOf(asReference(holder.value) ?? holder.value) : [holder.value];
  for (const part of evaluated) visitReferences(part, (syntax) => record(search, holder, place, 'import', syntax));
}

function runsBeforeChange({ attributes }: Block): boolean {
  const events = attributes.get('events')?.value;
  return events?.kind === 'tuple' && events.items.some((event) => asReference(event)?.root.startsWith('before_'));
}

function searchTrigger(search: Search, block: Block): void {
  if (!runsBeforeChange(block)) return;
  const place: Place = { ...TOP, path: 'lifecycle.action_trigger.', role: 'action' };
  const [actions, condition] = [block.attributes.get('actions'), block.attributes.get('condition')];
  if (actions) searchAddresses(search, actions, place, 'action');
  if (condition) searchValue(search, condition, place);
}

function noteUnknown({ diagnostics }: Search, name: string, span: Span): void {
  const message = `\`${name}\` is not known in a \`lifecycle\` block, so any order that it gives is not drawn.`;
  diagnostics.push(gap('warning', message, span));
}

function searchLifecycle(search: Search, { attributes, blocks }: Block): void {
  const place: Place = { ...TOP, path: 'lifecycle.' };
  for (const attribute of attributes.values())
    if (!LIFECYCLE_ARGUMENTS.has(attribute.name)) noteUnknown(search, attribute.name, attribute);
  const triggers = attributes.get('replace_triggered_by');
  if (triggers) searchAddresses(search, triggers, place, 'trigger');
  const enabled = attributes.get('enabled');
  if (enabled) searchValue(search, enabled, place, 'repetition');
  for (const inner of blocks) {
    if (inner.type.endsWith('condition')) searchNested(search, inner, { ...place, role: 'condition' });
    else if (inner.type === 'action_trigger') searchTrigger(search, inner);
    else noteUnknown(search, inner.type, headerSpan(inner));
  }
}

function searchBody(search: Search, block: Block, place: Place, skipped: readonly string[] = []): void {
  for (const attribute of block.attributes.values())
    if (!skipped.includes(attribute.name)) searchValue(search, attribute, place);
  for (const inner of block.blocks) searchNested(search, inner, place);
}

function searchNested(search: Search, block: Block, place: Place): void {
  if (block.type !== 'dynamic') return searchBody(search, block, { ...place, path: `${place.path}${block.type}.` });
  const label = block.labels[0] ?? '';
  const outside = { ...place, path: `${place.path}${label}.` };
  const inside = { ...outside, iterators: [...place.iterators, iteratorName(block)] };
  for (const attribute of block.attributes.values()) {
    if (attribute.name !== 'iterator') searchValue(search, attribute, attribute.name === 'for_each' ? outside : inside);
  }
  for (const content of block.blocks) searchBody(search, content, inside);
}

function searchMetaBlock(search: Search, kind: DeclarationKind | 'import', block: Block): void {
  const place = (role: ReferenceRole): Place => ({ ...TOP, path: `${block.type}.`, role });
  if (kind === 'variable') return searchBody(search, block, place('validation'));
  if (kind === 'check') return block.type === 'data' ? undefined : searchBody(search, block, place('condition'));
  if (kind === 'output') return searchBody(search, block, place('condition'));
  if (kind !== 'provider' && block.type === 'lifecycle') return searchLifecycle(search, block);
  if (kind === 'resource' && (block.type === 'provisioner' || block.type === 'connection')) {
    if (isDestroyProvisioner(block)) return;
    searchBody(search, block, place('provisioner'), ['when', 'on_failure']);
  } else searchNested(search, block, TOP);
}

/** Every reference in a block that makes an edge. Malformed ones are added to `diagnostics`. */
export function referencesInBlock(
  kind: DeclarationKind | 'import',
  block: Block,
  diagnostics: Diagnostic[],
): Reference[] {
  const search: Search = { found: [], diagnostics };
  for (const attribute of block.attributes.values()) {
    const { name } = attribute;
    if (NOT_EVALUATED[kind]?.includes(name)) continue;
    if (kind === 'import') searchImport(search, attribute);
    else if (name === PROVIDER_ARGUMENT[kind]) searchProviderKeys(search, attribute);
    else if (name === 'depends_on') searchAddresses(search, attribute, TOP, 'depends_on');
    else searchValue(search, attribute, TOP, name === 'count' || name === 'for_each' ? 'repetition' : 'argument');
  }
  for (const inner of block.blocks) searchMetaBlock(search, kind, inner);
  return search.found;
}

export function referencesInLocal(attribute: Attribute, diagnostics: Diagnostic[]): Reference[] {
  const search: Search = { found: [], diagnostics };
  searchValue(search, attribute, TOP);
  return search.found;
}

/** Whether it reads `each` or `count`, and so may differ between the instances of its block. */
export function readsInstance(expression: Expression): boolean {
  const roots = new Set<string>();
  visitReferences(expression, ({ root }) => roots.add(root));
  return roots.has('each') || roots.has('count');
}
