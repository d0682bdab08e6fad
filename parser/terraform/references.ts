import { asReference, stepKey, visitReferences, type Attribute, type Block, type NameReference } from '../hcl/index.js';
import { spanOf, type Diagnostic } from '../source/index.js';
import type { DeclarationKind, Reference, ReferenceRole } from './model.js';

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
const NOT_OBJECTS = new Set(['path', 'terraform', 'tofu', 'count', 'each', 'self']);
const THREE_PART_ROOTS = new Set(['data', 'ephemeral', 'resource']);

/** Arguments that hold names or constants, which only look like references. */
const NOT_EVALUATED: Partial<Record<DeclarationKind | 'import', readonly string[]>> = {
  resource: ['provider'],
  data: ['provider'],
  ephemeral: ['provider'],
  module: ['source', 'version', 'providers'],
  provider: ['alias', 'version'],
  variable: ['type', 'default', 'description', 'sensitive', 'nullable', 'ephemeral'],
  output: ['type'],
  import: ['to', 'provider'],
};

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
    const message = `\`${root}\` is not a complete reference. If it is meant as text, put it in quotes.`;
    search.diagnostics.push({ severity: 'warning', message, span: spanOf(holder.file, syntax) });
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

function searchBody(search: Search, block: Block, place: Place, skipped: readonly string[] = []): void {
  for (const attribute of block.attributes.values())
    if (!skipped.includes(attribute.name)) searchValue(search, attribute, place);
  for (const inner of block.blocks) searchNested(search, inner, place);
}

function searchNested(search: Search, block: Block, place: Place): void {
  if (block.type !== 'dynamic') return searchBody(search, block, { ...place, path: `${place.path}${block.type}.` });
  const label = block.labels[0] ?? '';
  const outside = { ...place, path: `${place.path}${label}.` };
  const inside = {
    ...outside,
    iterators: [...place.iterators, asReference(block.attributes.get('iterator')?.value)?.root ?? label],
  };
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
  if (kind !== 'provider' && block.type === 'lifecycle') {
    const triggers = block.attributes.get('replace_triggered_by');
    if (triggers) searchAddresses(search, triggers, place('trigger'), 'trigger');
    const enabled = block.attributes.get('enabled');
    if (enabled) searchValue(search, enabled, place('repetition'));
    for (const inner of block.blocks)
      if (inner.type.endsWith('condition')) searchNested(search, inner, place('condition'));
  } else if (kind === 'resource' && (block.type === 'provisioner' || block.type === 'connection')) {
    if (asReference(block.attributes.get('when')?.value)?.root === 'destroy') return;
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
    if (kind === 'import') searchValue(search, attribute, { ...TOP, path: 'import.' }, 'import');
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
