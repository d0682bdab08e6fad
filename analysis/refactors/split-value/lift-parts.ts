import {
  distinct,
  referencesOf,
  spanOf,
  within,
  type Block,
  type Expression,
  type GraphNode,
  type Reference,
} from '../../../parser/index.js';
import {
  createEditBuilder,
  freshName,
  listed,
  outputFor,
  prefixOf,
  replace,
  rewritten,
  slug,
  sourceText,
  stepsAfter,
  withLeadingComments,
  type Replacement,
} from '../../editing/index.js';
import { NO_MIGRATION, RISK, type Knot, type Proposal } from '../proposal.js';
import { editable, writerOf } from '../editable.js';
import { inapplicable, unfit } from '../unfit.js';
import { partRead, type PartRead } from './parts.js';

type Read = PartRead & { readonly reference: Reference };

/** The parts of a bundle that the knot reads. */
function knottedReads(
  knot: Knot,
  node: GraphNode,
  bundle: Expression,
  skipped: (reference: Reference) => number,
): Read[] {
  const reads = node.neededBy
    .filter(({ from, kind }) => kind === 'implicit' && knot.cycle.nodes.has(from))
    .flatMap((edge) => {
      editable(writerOf(knot.configuration, edge));
      return referencesOf(edge).flatMap((reference) => {
        const read = partRead(bundle, reference, skipped(reference));
        return read ? [{ ...read, reference }] : [];
      });
    });
  return reads.length ? reads : inapplicable();
}

export function splitProposal(
  address: string,
  names: readonly string[],
  rest: Pick<Proposal, 'builder' | 'costs' | 'within'>,
): Proposal {
  return {
    kind: 'split-value',
    subject: address,
    risk: RISK.sameValues,
    safety: 'safe',
    migration: NO_MIGRATION,
    ...rest,
    title: `Split ${listed(names, 3)} out of \`${address}\``,
    summary: `Whoever reads one member of \`${address}\` waits for all of them. Apart, each waits only for what it needs. No value changes.`,
  };
}

export function splitLocal(knot: Knot, node: GraphNode): Proposal {
  const { files, declared } = knot.configuration;
  const { declaration, module, scope } = editable(declared[node.index]);
  const attribute = declaration.value ?? unfit('it has no value');
  const { file, value: bundle } = attribute;
  const reads = knottedReads(knot, node, bundle, () => 0);
  const builder = createEditBuilder(files);
  const names = new Map<Expression, string>();
  for (const { part, keys } of reads.toSorted((a, b) => a.part.start - b.part.start)) {
    if (!names.has(part))
      names.set(part, freshName(builder, module, 'local.', slug(`${declaration.name}_${keys.join('_')}`)));
  }
  const lifted = [...names].map(([{ start, end }, name]) => ({ start, end, text: `local.${name}` }));
  const readers = reads.map(({ span, part }) => ({ ...span, text: `local.${names.get(part) ?? ''}` }));
  const replacements: Replacement[] = [...lifted, ...readers.filter((reader) => reader.file === file)];
  const inside = (part: Expression): Replacement[] =>
    replacements.filter((each) => !lifted.includes(each) || !within(part, each));
  const definitions = [...names].map(
    ([part, name]) => `${name} = ${rewritten(files, spanOf(file, part), inside(part))}`,
  );

  const { start } = withLeadingComments(files, attribute);
  const isOneLine = !sourceText(files, declaration.block)
    .slice(0, start - declaration.block.start)
    .includes('\n');
  replace(builder, { file, start, end: start }, `${isOneLine ? '\n' : ''}${definitions.join('\n')}\n\n`);
  replace(
    builder,
    spanOf(file, bundle),
    rewritten(files, spanOf(file, bundle), replacements) + (isOneLine ? '\n' : ''),
  );
  for (const reader of readers)
    if (reader.file !== file || !within(reader, bundle)) replace(builder, reader, reader.text);
  return splitProposal(declaration.address, distinct(reads.map(({ keys }) => keys.join('.'))), {
    builder,
    within: scope,
    costs: [],
  });
}

/** The bundled output stays as it is for its other readers. */
export function splitOutput(knot: Knot, node: GraphNode): Proposal {
  const { files, declared } = knot.configuration;
  const { declaration, module } = editable(declared[node.index]);
  const { file, value: bundle } = declaration.value ?? unfit('it has no value');
  const throughOutput = (reference: Reference): number =>
    stepsAfter(reference).findIndex(({ kind }) => kind === 'attribute') + 1;
  const reads = knottedReads(knot, node, bundle, throughOutput);
  const builder = createEditBuilder(files);
  const settings = ['sensitive', 'ephemeral', 'depends_on']
    .flatMap((name) => declaration.block.attributes.get(name) ?? [])
    .map((setting) => sourceText(files, setting));
  const isOnKnot = (condition: Block): boolean =>
    node.needs.some(({ to, sites }) => knot.cycle.nodes.has(to) && sites.some((site) => within(site, condition)));
  const conditions = declaration.block.blocks;
  const kept = conditions.filter((each) => !isOnKnot(each)).map((each) => sourceText(files, each));
  const names = new Map<Expression, string>();
  for (const { part, keys, span, reference } of reads) {
    const wanted = [slug(keys.join('_')), slug(`${declaration.name}_${keys.join('_')}`)].filter(
      (name) => !/^\d/.test(name),
    );
    const name =
      names.get(part) ?? outputFor(builder, module, wanted, sourceText(files, spanOf(file, part)), settings, kept);
    names.set(part, name);
    replace(builder, span, `${sourceText(files, prefixOf(reference, throughOutput(reference) - 1))}.${name}`);
  }
  const lost = `Its readers no longer wait for a \`precondition\` of \`${node.id}\` that needs them. It is checked after them.`;
  return splitProposal(node.id, [...names.values()], { builder, costs: conditions.some(isOnKnot) ? [lost] : [] });
}
