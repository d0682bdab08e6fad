import { distinct, spanOf, stepKey, within, type GraphNode } from '../../../parser/index.js';
import type { Run } from '../../predict/index.js';
import {
  createEditBuilder,
  insertAfter,
  listed,
  prefixOf,
  removeLines,
  repetitionArgument,
  replace,
  stepsAfter,
  type EditBuilder,
} from '../../editing/index.js';
import { releaseFor, type Binding } from '../../knowledge/index.js';
import { RISK, type Proposal } from '../proposal.js';
import { editable, isEditable, referencesTo, type Editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { costsOfNeeding } from '../provider-release.js';
import { commentsFor, extentOf } from './comments.js';
import { isDeclaredAlready } from './declared-already.js';
import { inlineName, inlineParts, readEntries, type Inline } from './entries.js';
import { updateIgnoreChanges } from './ignored-changes.js';
import { importsFor } from './migration.js';
import { newResources, ownAttribute } from './new-resources.js';
import { keepWaits } from './ordering.js';
import type { Place } from './place.js';
import { resourceText, type NewResource } from './resource-text.js';
import { splitRule, withoutDuplicates } from './security-group-rules.js';
import { standaloneType } from './standalone-type.js';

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
    const moved = distinct(parts.map(inlineName));
    for (const part of parts) removeLines(builder, made.length ? extentOf(place, part) : part);
    const racing = keepWaits(
      configuration,
      builder,
      binding,
      node,
      parts,
      made.map(({ resource, entry }) => ({ address: `${resource.type}.${resource.name}`, range: entry.range })),
    );
    if (racing.length)
      assumptions.add(`${listed(racing, 3)} can be created before the new resources, since no wait reaches there`);
    staleReaders.push(...repointReaders(builder, owner, binding, moved, made[0]?.resource));
    all.push(...made.map(({ resource }) => resource));
    names.push(...moved);
  }
  updateIgnoreChanges(builder, owner, first, names);
  if (written.length) insertAfter(builder, block, written.join('\n\n'));
  const types = distinct(all.map(({ type }) => type));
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
