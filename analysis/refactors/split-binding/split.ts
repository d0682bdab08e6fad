import { spanOf, stepKey, textOf, within, type GraphNode } from '../../../parser/index.js';
import type { Run } from '../../predict/index.js';
import {
  createEditBuilder,
  freshName,
  insertAfter,
  listed,
  prefixOf,
  removeLines,
  repetitionArgument,
  replace,
  slug,
  sourceText,
  stepsAfter,
  type EditBuilder,
} from '../../editing/index.js';
import {
  copiedArguments,
  ENTRY_NAME,
  releaseFor,
  SAME_IN_EVERY_ENTRY,
  schemaOf,
  SECURITY_GROUP_RULES,
  type Binding,
} from '../../knowledge/index.js';
import { editable, isEditable, referencesTo, RISK, unfit, type Editable, type Proposal } from '../proposal.js';
import { costsOfNeeding } from '../provider-release.js';
import { commentsFor, extentOf } from './comments.js';
import { converted } from './conversions.js';
import { isDeclaredAlready } from './declared-already.js';
import { inlineName, inlineParts, readEntries, type Entry, type Inline } from './entries.js';
import { ignoredIn, updateIgnoreChanges } from './ignored-changes.js';
import { fieldOf, isField, type Field, type Item } from './items.js';
import { standIn } from './loop-variables.js';
import { ownerLoops, spell, type Place } from './loops.js';
import { importsFor } from './migration.js';
import { keepWaits, prerequisites } from './ordering.js';
import { resourceText, type NewResource } from './resource-text.js';
import { splitRule, withoutDuplicates, wordFor } from './security-group-rules.js';
import { standaloneType } from './standalone-type.js';

function ownAttribute({ declaration: { address, block } }: Editable, attribute: string): string {
  return `${address}${repetitionArgument(block) ? `[${standIn('owner', 'key')}]` : ''}.${attribute}`;
}

function hintsFor({ hints, items, inline, place, loops }: Entry, siblings: number): readonly string[] {
  if (hints) return hints;
  const fields = items.filter(isField);
  const named = textOf(fieldOf(items, ENTRY_NAME)?.expression);
  const words = [
    ...fields.filter(({ expression, name }) => expression?.kind !== 'literal' && !SAME_IN_EVERY_ENTRY.test(name)),
    ...fields,
  ].map(({ expression }) => wordFor(expression, place.owner.declaration.name));
  return siblings === 1 && !loops.length && !named
    ? ['', inline]
    : [slug(named ?? '') || (words.find(Boolean) ?? inline)];
}

/** What holds for all the entries of a row. */
interface Writing {
  /** Security group rules take their older type. */
  readonly isLegacy: boolean;
  readonly assumptions: Set<string>;
}

/** In attribute syntax a nested block is a list of objects, which the standalone type does not take. */
function checkBlocks({ run, owner }: Place, type: string, items: readonly Item[]): void {
  const schema = schemaOf(run.given.runtime.schemas, { ...owner, declaration: { ...owner.declaration, type } });
  const list = items.find((item) => isField(item) && schema?.get(item.name)?.isBlock);
  if (list) unfit(`\`${list.name}\` is written as a list, and would have to be blocks`);
}

function newResources(
  place: Place,
  builder: EditBuilder,
  binding: Binding,
  entry: Entry,
  position: number,
  siblings: number,
  { isLegacy, assumptions }: Writing,
): NewResource[] {
  const { owner } = place;
  const { block, name: ownerName } = owner.declaration;
  const renamed = entry.items.map((item) => ({ ...item, name: binding.renames?.[item.name] ?? item.name }));
  if (binding.skipsEmptyEntries && !renamed.length) return [];
  const own = converted(renamed, binding.conversions ?? [], {
    inline: entry.inline,
    isFirst: position === 0,
    isRepeated: entry.loops.length > 0,
    assumptions,
  });
  const copied = copiedArguments(binding).flatMap((name): Field[] => {
    const value = block.attributes.get(name)?.value;
    return value ? [{ name, code: spell(place, value) }] : [];
  });
  const back = Object.entries(binding.back).map(([name, attribute]) => ({
    name,
    code: ownAttribute(owner, attribute),
  }));
  const type = isLegacy ? SECURITY_GROUP_RULES.legacy.type : binding.standalone;
  const name = freshName(
    builder,
    owner.module,
    `${type}.`,
    ...hintsFor(entry, siblings).map((hint) => (hint && hint !== ownerName ? `${ownerName}_${hint}` : ownerName)),
  );
  checkBlocks(place, type, own);
  const providerValue = block.attributes.get('provider')?.value;
  const waits = binding.after ? prerequisites(binding, owner, entry.range) : [];
  const kept = own.filter((item) => !binding.associations?.[item.name]);
  const ignored = ignoredIn(owner, binding, entry.inline, kept);
  const resource: NewResource = {
    type,
    name,
    comments: [],
    items: [...copied, ...back, ...kept],
    loops: [...ownerLoops(place), ...entry.loops],
    provider: providerValue && sourceText(builder.files, spanOf(block.file, providerValue)),
    closing: [
      ...(waits.length ? [`depends_on = [${waits.join(', ')}]`] : []),
      ...(ignored.length ? [`lifecycle {\nignore_changes = [${ignored.join(', ')}]\n}`] : []),
    ],
  };
  const associations = own.flatMap((item: Item): NewResource[] => {
    const association = binding.associations?.[item.name];
    if (!association) return [];
    if (resource.loops.length) unfit('an association cannot follow a repeated entry');
    if (isField(item) && item.mayBeNull) unfit(`\`${item.name}\` may be null, and its association needs a value`);
    const items = [
      { name: association.back, code: `${type}.${name}.id` },
      { ...item, name: association.argument },
    ];
    return [
      {
        ...resource,
        type: association.type,
        name: freshName(builder, owner.module, `${association.type}.`, name),
        items,
        closing: [],
      },
    ];
  });
  return [resource, ...associations];
}

/** Expressions that read a moved argument read the new resource. Returns those that cannot. */
function repointReaders(
  builder: EditBuilder,
  owner: Editable,
  binding: Binding,
  names: readonly string[],
  resource: NewResource | undefined,
): string[] {
  const skipped = repetitionArgument(owner.declaration.block) ? 1 : 0;
  return referencesTo(owner.module, owner.declaration.address).flatMap(({ declaration, reference }) => {
    const step = stepsAfter(reference)[skipped];
    const name = String(stepKey(step));
    if (!step || !names.includes(name) || declaration === owner.declaration) return [];
    if (binding.associations) unfit('the inline list is read');
    if (
      binding.shape !== 'whole' ||
      !resource ||
      resource.loops.length > skipped ||
      !isEditable({ scope: owner.scope, declaration })
    )
      return [declaration.address];
    replace(builder, prefixOf(reference), `${resource.type}.${resource.name}`);
    if (binding.renames?.[name]) replace(builder, spanOf(reference.file, step), `.${binding.renames[name]}`);
    return [];
  });
}

function movingParts(owner: Editable, binding: Binding, onKnot: (part: Inline) => boolean): Inline[] {
  const parts = inlineParts(owner.declaration.block, binding.inline);
  const needing = binding.neededBy?.find((name) => owner.declaration.block.attributes.has(name));
  if (needing) unfit(`its \`${needing}\` needs them when it is created`);
  const staying = binding.keepsOneInline
    ? (parts.find((part) => !onKnot(part) && 'type' in part && part.type !== 'dynamic') ??
      unfit('one block must stay inline, and none can'))
    : undefined;
  const isSingleton = binding.shape === 'whole' || binding.isSingle;
  const hasStandalone = referencesTo(owner.module, owner.declaration.address).some(
    ({ declaration, reference }) => declaration.type === binding.standalone && reference.attribute in binding.back,
  );
  return isSingleton && hasStandalone
    ? unfit('a standalone resource exists already, and there can be only one')
    : parts.filter((part) => part !== staying);
}

/** Moves every entry of the given rows out of one resource. */
export function splitOut(
  run: Run,
  node: GraphNode,
  bindings: readonly Binding[],
  knotted: ReadonlySet<GraphNode>,
): Proposal {
  const { configuration } = run;
  const owner = editable(configuration.declared[node.index]);
  const { address, block } = owner.declaration;
  const place: Place = { run, owner };
  const builder = createEditBuilder(configuration.files);
  const onKnot = (part: Inline): boolean =>
    node.needs.some(({ to, sites }) => knotted.has(to) && sites.some((site) => within(site, part)));
  const [all, names, staleReaders]: [NewResource[], string[], string[]] = [[], [], []];
  const written: string[] = [];
  const assumptions = new Set(bindings.flatMap(({ assumption }) => assumption ?? []));
  const [first = unfit('it has no standalone form')] = bindings;
  const isLegacy = standaloneType(configuration, owner.module, first) !== first.standalone;
  const release = isLegacy ? undefined : releaseFor(first);
  const versionCosts = release ? costsOfNeeding(configuration, owner.module, release) : [];

  for (const binding of bindings) {
    const parts = movingParts(owner, binding, onKnot);
    const read = readEntries(place, binding, parts);

    const entries =
      binding.shape === 'rules'
        ? withoutDuplicates(read.flatMap((entry) => splitRule(entry, ownAttribute(owner, 'id'), isLegacy)))
        : read;
    const wanted = entries.flatMap((entry, i) =>
      newResources(place, builder, binding, entry, i, entries.length, { isLegacy, assumptions }).map((resource) => ({
        resource,
        entry,
      })),
    );
    const made = wanted.filter(({ resource }) => !isDeclaredAlready(configuration.files, owner, binding, resource));
    const comments = commentsFor(
      place,
      parts,
      made.map(({ entry }) => entry),
    );
    const code = made.map((each) => resourceText(each.resource, '')).join('\n');
    written.push(...made.map(({ resource }, i) => resourceText({ ...resource, comments: comments[i] ?? [] }, code)));
    const moved = [...new Set(parts.map(inlineName))];
    for (const part of parts) removeLines(builder, made.length ? extentOf(place, part) : part);
    keepWaits(
      configuration,
      builder,
      binding,
      node,
      parts,
      made.map(({ resource, entry }) => ({ address: `${resource.type}.${resource.name}`, range: entry.range })),
    );
    staleReaders.push(...repointReaders(builder, owner, binding, moved, made[0]?.resource));
    all.push(...made.map(({ resource }) => resource));
    names.push(...moved);
  }
  updateIgnoreChanges(builder, owner, first, names);
  if (written.length) insertAfter(builder, block, written.join('\n\n'));
  const types = [...new Set(all.map(({ type }) => type))];
  const isOneValue = names.length === 1 && (first.shape === 'whole' || first.shape === 'elements');
  const needsImport = all.length > 0 && !!first.importId;
  return {
    kind: 'split-binding',
    within: owner.scope,
    moves: names,
    requires: isOneValue ? names.map((name) => first.renames?.[name] ?? name) : [],
    rebuilds: names.map((name) => `${address}.${name}`),
    subject: `${address}-${names.join('-')}`,
    builder,
    risk: assumptions.size ? RISK.unproved : RISK.needsImport,
    safety: assumptions.size ? 'unverified' : needsImport ? 'needs-import' : 'safe',
    title: `Move ${names.map((name) => `\`${name}\``).join(' and ')} out of \`${address}\``,
    summary: all.length
      ? `${all.length === 1 ? 'A standalone' : `${all.length} standalone`} ${listed(types)} ${all.length === 1 ? 'resource takes' : 'resources take'} its place, so \`${address}\` can be created first.`
      : 'The inline form has no entry that a standalone resource lacks, but it still claims the whole list.',
    costs: [
      ...[...assumptions].map((assumption) => `It assumes that ${assumption}.`),
      ...(all.length
        ? [
            needsImport
              ? `Entries that already exist need an import. What waits for \`${address}\` no longer waits for them by itself.`
              : `What waits for \`${address}\` no longer waits for the entries by itself.`,
          ]
        : []),
      ...(first.caveat ? [first.caveat] : []),
      ...(all.length ? versionCosts : []),
      ...(staleReaders.length
        ? [`${listed(staleReaders)} still reads the inline argument, which now lags one refresh behind.`]
        : []),
    ],
    migration: importsFor(configuration, owner, first, all),
  };
}
