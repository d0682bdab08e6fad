// One entry as the standalone resources that take its place.
import { spanOf, textOf } from '../../../parser/index.js';
import { freshName, repetitionArgument, slug, sourceText, type EditBuilder } from '../../editing/index.js';
import {
  copiedArguments,
  ENTRY_NAME,
  SAME_IN_EVERY_ENTRY,
  schemaOf,
  SECURITY_GROUP_RULES,
  type Binding,
} from '../../knowledge/index.js';
import type { Editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { converted } from './conversions.js';
import type { Entry } from './entries.js';
import { ignoredIn } from './ignored-changes.js';
import { fieldOf, isField, type Field, type Item } from './items.js';
import { standIn } from './loop-variables.js';
import { ownerLoops } from './loops.js';
import { prerequisites } from './ordering.js';
import { spell, type Place } from './place.js';
import type { NewResource } from './resource-text.js';
import { wordFor } from './security-group-rules.js';

export function ownAttribute({ declaration: { address, block } }: Editable, attribute: string): string {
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

export function newResources(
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
