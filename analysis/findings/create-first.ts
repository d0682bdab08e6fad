// The fix for a replacement that fails: create the new object first, under a name that the old one does not hold.
import { reachable, spanOf, textOf, type Block, type Declared, type GraphNode } from '../../parser/index.js';
import {
  addAttribute,
  addIgnoredChanges,
  addToList,
  blockText,
  createEditBuilder,
  inTemplate,
  lifecycleOf,
  listed,
  quote,
  replace,
  rootName,
  sourceText,
  type EditBuilder,
} from '../editing/index.js';
import { stringOf } from '../evaluate/index.js';
import { createdFirst, fixedNameOf, type FixedName } from '../impact/index.js';
import { isIgnored, valuesOf, type Run } from '../predict/index.js';
import { editable, NO_MIGRATION, RISK, unfit, type Migration, type Proposal } from '../refactors/index.js';

const FLAG = 'create_before_destroy';
const SUFFIX = '${substr(uuid(), 0, 6)}';
const SUFFIX_LENGTH = 7;
/** A name that cannot be told is not cut where there is this much room. */
const AMPLE_ROOM = 100;

/** How the name changes. Its sentences are the fix's costs. */
interface Renaming {
  readonly title: string;
  readonly assumption: string;
  readonly migration: Migration;
  readonly moves: readonly string[];
  /** The argument that `ignore_changes` has to name. */
  readonly ignored?: string;
}

/** The name as the inside of a quoted string, with at most `room` characters. Some prefixes take no period. */
function stemOf(run: Run, declared: Declared, { attribute: { file, value } }: FixedName, room: number): string {
  const literal = textOf(value)?.replaceAll('.', '-');
  if (literal !== undefined) return quote(literal.slice(0, room).replace(/-+$/, '')).slice(1, -1);
  const written = sourceText(run.configuration.files, spanOf(file, value));
  if (written.includes('\n')) unfit('its name takes several lines');
  const names = valuesOf(run, declared, value).map((each) => stringOf(each) ?? '');
  const code = names.some((name) => name.includes('.')) ? `replace(${written}, ".", "-")` : written;
  const fits = room >= AMPLE_ROOM && names.every(({ length }) => length <= room);
  return fits ? inTemplate(code) : `\${substr(${code}, 0, ${room})}`;
}

function rename(builder: EditBuilder, run: Run, declared: Declared, name: FixedName): Renaming {
  const { attribute, naming } = name;
  const { address, block } = declared.declaration;
  const { prefix, longest } = naming;
  if (prefix) {
    if (block.attributes.has(prefix.argument)) unfit(`it chooses between a name and \`${prefix.argument}\` already`);
    replace(builder, attribute, `${prefix.argument} = "${stemOf(run, declared, name, prefix.longest - 1)}-"`);
    const limit = prefix.longest < AMPLE_ROOM ? ` \`${prefix.argument}\` is kept to ${prefix.longest} characters.` : '';
    return {
      title: `\`${prefix.argument}\``,
      assumption: `The new name itself replaces \`${address}\` on the next apply, in every instance. It assumes that nothing finds the object by its old name.${limit}`,
      migration: {
        steps: [],
        plan: `The next plan must show \`${address}\` as "+/-", created first, and what uses it as updated in place.`,
      },
      moves: [attribute.name, prefix.argument],
    };
  }
  if (longest === undefined) return unfit('more than its users may know it by its name');
  const stem = stemOf(run, declared, name, longest - SUFFIX_LENGTH);
  replace(builder, spanOf(attribute.file, attribute.value), `"${stem}-${SUFFIX}"`);
  return {
    title: 'a unique name',
    assumption: `It assumes that nothing finds \`${address}\` by its name: each new object gets a random suffix. \`ignore_changes\` leaves the one that exists as it is, also when you edit \`${attribute.name}\`.`,
    migration: NO_MIGRATION,
    moves: [attribute.name],
    ignored: isIgnored(block, attribute.name) ? undefined : attribute.name,
  };
}

function setFlag(builder: EditBuilder, block: Block, ignored: readonly string[]): void {
  const lifecycle = lifecycleOf(block);
  const line = `${FLAG} = true`;
  const ignoring = ignored.map((name) => `ignore_changes = [${name}]`);
  if (!lifecycle) return addAttribute(builder, block, blockText('lifecycle', [line, ...ignoring]));
  const written = lifecycle.attributes.get(FLAG);
  if (written) replace(builder, written, line);
  else addAttribute(builder, lifecycle, line);
  if (ignored.length) addToList(builder, lifecycle, 'ignore_changes', ignored);
}

const runsOnDestroy = ({ blocks }: Block): boolean =>
  blocks.some(
    ({ type, attributes }) => type === 'provisioner' && rootName(attributes.get('when')?.value) === 'destroy',
  );

/** Terraform gives the flag to all that the resource depends on. */
function assumptionsOnSpreading(run: Run, node: GraphNode): string[] {
  const { configuration } = run;
  const flagged = [...reachable([node], 'needs')].filter(
    (each) => each.kind === 'resource' && !createdFirst(configuration).has(each),
  );
  const named = flagged.filter((each) => each !== node && fixedNameOf(run, each)).map(({ id }) => id);
  const provisioned = flagged.filter(({ index }) => {
    const block = configuration.declared[index]?.declaration.block;
    return block && runsOnDestroy(block);
  });
  const ofNames = `\`${FLAG}\` spreads to ${listed(named, 3)}. It assumes that ${named.length > 1 ? 'none is ever' : 'that is never'} replaced under the same name, which would then fail.`;
  const ofProvisioners = `It assumes that ${listed(
    provisioned.map(({ id }) => id),
    3,
  )} can do without provisioners on destroy, which may not run under \`${FLAG}\`.`;
  return [...(named.length ? [ofNames] : []), ...(provisioned.length ? [ofProvisioners] : [])];
}

/** `assumed` are sentences on what else the fix rests on. */
export function createFirst(run: Run, node: GraphNode, assumed: readonly string[] = []): Proposal {
  const { configuration } = run;
  const declared = editable(configuration.declared[node.index]);
  const { address, block } = declared.declaration;
  const builder = createEditBuilder(configuration.files);
  const name = fixedNameOf(run, node);
  const renaming = name && rename(builder, run, declared, name);
  const ignored = renaming?.ignored ? [renaming.ignored] : [];
  const hasFlag = createdFirst(configuration).has(node);
  if (hasFlag) addIgnoredChanges(builder, block, ignored);
  else setFlag(builder, block, ignored);

  const settings = [...(hasFlag ? [] : [`\`${FLAG}\``]), ...(renaming ? [renaming.title] : [])];
  const costs = [...(renaming ? [renaming.assumption] : []), ...assumed, ...assumptionsOnSpreading(run, node)];
  return {
    kind: 'create-first',
    within: declared.scope,
    subject: address,
    builder,
    moves: ['lifecycle', ...(renaming?.moves ?? [])],
    risk: costs.length ? RISK.unproved : RISK.sameValues,
    safety: costs.length ? 'unverified' : 'safe',
    migration: renaming?.migration ?? NO_MIGRATION,
    title: `Set ${settings.join(' and ')} on \`${address}\``,
    summary: 'Terraform then creates the new object, moves what uses it over, and destroys the old one last.',
    costs,
  };
}
