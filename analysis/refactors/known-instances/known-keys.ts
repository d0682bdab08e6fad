// The keys of a `for_each` are unknown values. They are taken from the collection that those values come from.
import {
  distinct,
  remembered,
  spanOf,
  type Attribute,
  type Declaration,
  type Declared,
  type Span,
} from '../../../parser/index.js';
import {
  addLocal,
  argumentText,
  createEditBuilder,
  inTemplate,
  listed,
  prefixOf,
  replace,
  soleReference,
  sourceText,
  stepsAfter,
  type EditBuilder,
} from '../../editing/index.js';
import type { Run } from '../../predict/index.js';
import { assuming, RISK, type Attempt } from '../proposal.js';
import { editable, isEditable, referencesTo, type Editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { callOf, codeIn, originOf, partOf } from './code.js';
import { readersOf, type Readers } from './key-readers.js';
import { migrationOf } from './moved-blocks.js';
import { forCallsThatAsk, keptForOthers } from './other-callers.js';
import { newKeysFor, type NewKeys } from './new-keys.js';

/** The blocks of one module that have the same keys, and so get their new ones together. */
interface Group {
  /** Those with the same `for_each`. */
  readonly leaders: readonly Declaration[];
  /** Those, and the ones whose `for_each` is one of the group. */
  readonly blocks: readonly Declaration[];
}

const forEachOf = ({ block }: Declaration): Attribute =>
  block.attributes.get('for_each') ?? unfit('it has no `for_each`');

/** The block whose instances this one goes through. */
function followedBy({ module, declaration }: Editable): Declaration | undefined {
  const reference = soleReference(declaration, declaration.block.attributes.get('for_each')?.value);
  const other = reference && !stepsAfter(reference).length ? module.declarations.get(reference.target) : undefined;
  return other?.block.attributes.has('for_each') && !other.value ? other : undefined;
}

function groupOf({ configuration: { files } }: Run, place: Editable): Group {
  const chain = new Set([place.declaration]);
  for (const declaration of chain) chain.add(followedBy({ ...place, declaration }) ?? declaration);
  const text = argumentText(files, ([...chain].at(-1) ?? place.declaration).block, 'for_each');
  const repeated = [...place.module.declarations.values()].filter(
    ({ value, block }) => !value && block.attributes.has('for_each'),
  );
  const leaders = repeated.filter(({ block }) => argumentText(files, block, 'for_each') === text);
  const blocks = new Set(leaders);
  for (const block of blocks)
    for (const declaration of repeated) if (followedBy({ ...place, declaration }) === block) blocks.add(declaration);
  for (const declaration of blocks) editable({ ...place, declaration });
  return { leaders, blocks: [...blocks] };
}

/** The `local.ids` of `for_each = toset(local.ids)`. */
function localBehind(run: Run, place: Editable): Declaration | undefined {
  const code = codeIn(run, place, forEachOf(place.declaration));
  const [argument] = callOf(code, /^toset$/) ?? [];
  const origin = originOf(argument ? partOf(code, argument) : code);
  return origin?.kind === 'local' && !origin.steps && isEditable(origin) ? origin.declaration : undefined;
}

/** A local value that only the group's `for_each` reads can become the map itself. */
function ownLocal(run: Run, place: Editable, { leaders }: Group): Declaration | undefined {
  const local = localBehind(run, place);
  const uses = local ? referencesTo(place.module, local.address) : [];
  const isOwn = uses.every(
    ({ declaration, reference }) => leaders.includes(declaration) && reference.role === 'repetition',
  );
  return isOwn ? local : undefined;
}

/** A template that takes the place of a whole `${…}` joins the text around it, unless that could change how either is read. */
function replaceKey(builder: EditBuilder, span: Span, code: string): void {
  const around = { ...span, start: span.start - '${'.length, end: span.end + '}'.length };
  const isInterpolation = /^\$\{.*\}$/s.test(sourceText(builder.files, around));
  const text = inTemplate(code);
  const canJoin = isInterpolation && !/[\\~]|^[\s{]|[\s$%]$/.test(text);
  replace(builder, canJoin ? around : span, canJoin ? text : code);
}

/** Returns the new local values that hold a block's instances under their old keys, each with that block's address. */
function rewrite(
  builder: EditBuilder,
  run: Run,
  place: Editable,
  group: Group,
  keys: NewKeys,
  readers: Readers,
): Map<string, string> {
  const { module, declaration: first } = place;
  const { leaders } = group;
  let map = keys.write(builder);
  const local = ownLocal(run, place, group);
  const isReadElsewhere =
    leaders.length > 1 || readers.byOldKey.length > 0 || readers.keys.some(({ block }) => !leaders.includes(block));
  if (local?.value) {
    replace(builder, spanOf(local.value.file, local.value.value), map);
    map = local.address;
  } else if (isReadElsewhere && !/^[\w.-]+$/.test(map))
    map = addLocal(builder, module, first.span, `${localBehind(run, place)?.name ?? first.name}_by_key`, map);
  for (const { file, value } of leaders.map(forEachOf)) replace(builder, spanOf(file, value), map);

  for (const span of readers.matching) replace(builder, span, 'each.key');
  for (const { span, block } of readers.keys)
    replaceKey(
      builder,
      span,
      keys.oldKey(builder, 'each.key', leaders.includes(block) ? 'each.value' : `${map}[each.key]`),
    );
  const views = new Map<string, string>();
  for (const reference of readers.byOldKey) {
    const { target } = reference;
    const code = `{ for key, value in ${map} : ${keys.oldKey(builder, 'key', 'value')} => ${target}[key] }`;
    const name = `${target.split('.').at(-1) ?? ''}_by_value`;
    replace(
      builder,
      prefixOf(reference),
      remembered(views, target, () => addLocal(builder, module, first.span, name, code)),
    );
  }
  return new Map([...views].map(([target, view]) => [view, target]));
}

/** Throws `Unfit` where there are no known keys, or where something needs the present ones. */
export function knownKeys(run: Run, block: Declared): Attempt {
  const group = groupOf(run, editable(block));
  const { leaders, blocks } = group;
  const place = { ...editable(block), declaration: leaders[0] ?? block.declaration };
  const code = codeIn(run, place, forEachOf(place.declaration));
  const kept = keptForOthers(code);
  const keys = forCallsThatAsk(kept ?? code, newKeysFor(kept ?? code));
  const readers = kept ? undefined : readersOf(run, place, blocks, keys.wasSet ? leaders : []);
  return () => {
    const builder = createEditBuilder(run.configuration.files);
    const views = readers ? rewrite(builder, run, place, group, keys, readers) : new Map<string, string>();
    // The module is ready, and this has the calls pass what it takes.
    if (!readers) keys.write(builder);
    const rebuildsKeyIn = blocks
      .filter((each) => !keys.wasSet || !leaders.includes(each))
      .map(({ address }) => address);
    const addresses = blocks.map(({ address }) => address);
    const stateful = blocks.filter(({ kind }) => kind === 'resource' || kind === 'module');
    const proposal = {
      kind: 'known-keys',
      within: place.scope,
      subject: place.declaration.address,
      builder,
      rekeys: { folder: place.module.folder, blocks: addresses, views, rebuildsKeyIn },
      takesAsSet: keys.takesAsSet,
      keepsOrder: true,
      risk: RISK.needsImport,
      safety: 'safe',
      migration: migrationOf(builder, run, place, stateful),
      title: `Give ${listed(addresses, 2)} keys that are known`,
      summary: 'The keys come from where the values do. The unknown values stay, in `each.value`.',
      costs: keys.isByPosition
        ? ['The keys are positions in a list, so removing a member replaces the instances after it.']
        : [],
    } as const;
    const held = listed(
      stateful.map(({ address }) => address),
      2,
    );
    return assuming(proposal, [
      ...(stateful.length
        ? [
            `It assumes that no instance of ${held} exists yet. One that does is destroyed and created again, unless a \`moved\` block gives it its new key.`,
          ]
        : []),
      ...keys.assumptions,
      ...(readers?.reordered.length
        ? [`It assumes that ${listed(distinct(readers.reordered))} may get the instances in another order.`]
        : []),
    ]);
  };
}
