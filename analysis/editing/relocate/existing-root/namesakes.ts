// What both roots declare under one address is either the same, and then shared, or stops the move.
import { headerSpan, tokenize, type Declaration } from '../../../../parser/index.js';
import { replace, type EditBuilder } from '../../edit-builder.js';
import { removeWithComments } from '../../removal.js';
import { commentsIn, sourceText, withComments } from '../../source-text.js';
import { lifecycleOf } from '../../syntax.js';
import { arrivingText, type SecondRoot } from '../arrival.js';
import { addressIn, isAtOrBelow } from '../records.js';
import { refuse } from '../relocation.js';
import { isManaged, lineOf, topBlocks } from '../selection.js';
import type { ExistingRoot } from './existing-root.js';

/** Code without its layout and its comments. */
function wordsOf(code: string): string {
  const tokens = tokenize(code).filter(({ kind }) => kind !== 'comment' && kind !== ',');
  return tokens.map(({ start, end }) => code.slice(start, end)).join('\n');
}

/** In no order, and without a description. `textOf` gives the code of a part. */
function meaningOf(unit: Declaration, textOf: (span: Declaration['span']) => string): string {
  const { kind, span, block } = unit;
  if (kind === 'local') return wordsOf(textOf(span));
  const isProse = (name: string): boolean => name === 'description' && (kind === 'variable' || kind === 'output');
  const settings = [...block.attributes.values()].filter(({ name }) => !isProse(name)).map(textOf);
  return JSON.stringify([settings.map(wordsOf).sort(), block.blocks.map(textOf).map(wordsOf)]);
}

function clash({ address, kind }: Declaration, folder: string): string {
  if (kind === 'provider')
    return `\`${folder}\` configures the \`${address.slice('provider.'.length)}\` provider otherwise. Make the two alike, or give one an alias`;
  return `\`${folder}\` has another \`${address}\`. Rename one of them first`;
}

/** The comments of a declaration that gives way to its namesake go above that. */
function keepComments(builder: EditBuilder, unit: Declaration, namesake: Declaration): void {
  const { files } = builder;
  const there = sourceText(files, withComments(files, namesake.span));
  const comments = commentsIn(files, withComments(files, unit.span)).map((span) => sourceText(files, span));
  const missing = comments.filter((comment) => !there.includes(comment));
  if (missing.length) replace(builder, { ...namesake.span, end: namesake.span.start }, `${missing.join('\n')}\n`);
}

/** Those of `units` that the second root has already. `removed` are the declarations that it loses. */
export function sharedWith(
  secondRoot: SecondRoot,
  { folder, module }: ExistingRoot,
  units: Iterable<Declaration>,
  removed: ReadonlySet<Declaration>,
): Set<Declaration> {
  const { builder, first } = secondRoot.exchange;
  const shared = new Set<Declaration>();
  for (const unit of units) {
    const namesake = module.declarations.get(unit.address);
    if (!namesake || removed.has(namesake)) continue;
    if (isManaged(unit)) refuse(clash(unit, folder), lineOf(unit));
    const ours = meaningOf(unit, (span) => arrivingText(secondRoot, unit, span));
    const theirs = meaningOf(namesake, (span) => sourceText(builder.files, span));
    if (ours !== theirs) refuse(clash(unit, folder), lineOf(unit));
    if (!first.has(unit)) keepComments(builder, unit, namesake);
    shared.add(unit);
  }
  return shared;
}

function checkFormerAddresses({ folder, module }: ExistingRoot, addresses: readonly string[]): void {
  for (const address of addresses) {
    const namesake = module.declarations.get(address);
    if (namesake)
      refuse(
        `a \`moved\` block that would go along leads from \`${address}\`, which \`${folder}\` declares. Apply it, and delete it`,
        lineOf(namesake),
      );
  }
}

/** A `removed` block there is what an earlier move has left of an object that now comes back. */
export function clearRecords(
  builder: EditBuilder,
  existing: ExistingRoot,
  arriving: readonly string[],
  formerAddresses: readonly string[],
): void {
  checkFormerAddresses(existing, formerAddresses);
  for (const block of topBlocks(existing.module).filter(({ type }) => type === 'moved' || type === 'removed')) {
    const from = addressIn(builder.files, block, 'from');
    const address = arriving.find((each) => isAtOrBelow(from, each));
    if (address === undefined) continue;
    const destroy = lifecycleOf(block)?.attributes.get('destroy')?.value;
    if (destroy?.kind === 'literal' && destroy.value === false) removeWithComments(builder, block);
    else
      refuse(
        `a \`${block.type}\` block of \`${existing.folder}\` would act on \`${address}\`. Apply it, and delete it`,
        headerSpan(block),
      );
  }
}
