// What reads the keys of a repeated block: its own `each.key`, and references to it.
import {
  isDestroyProvisioner,
  loopBody,
  referencesOf,
  spanOf,
  stepKey,
  vertexId,
  type Block,
  type Declaration,
  type Expression,
  type Reference,
  type Span,
} from '../../../parser/index.js';
import { edgesUsing, ORDERLESS } from '../../compare/index.js';
import { attributesIn, referencesIn, sourceText, stepsAfter, surroundings } from '../../editing/index.js';
import type { Run } from '../../predict/index.js';
import { isEditable, referencesTo, type Editable } from '../editable.js';
import { unfit } from '../unfit.js';

export interface Readers {
  /** Must get the old key. */
  readonly keys: { readonly span: Span; readonly block: Declaration }[];
  /** The indexes by which one of the blocks picks the matching instance of another. */
  readonly matching: Span[];
  /** Must get the instances under their old keys. */
  readonly byOldKey: Reference[];
  /** The addresses of those that get the instances in another order. */
  readonly reordered: string[];
}

/** Whether nothing but the number of instances, or the set of their values, comes of it. */
function useOf(reference: Reference): 'none' | 'order' | 'keys' {
  const [outer, ...further] = surroundings(reference);
  const isOrderless = (each: Expression | undefined): boolean =>
    each?.kind === 'call' && (each.name === 'length' || ORDERLESS.test(each.name));
  if (stepsAfter(reference).length) return 'keys';
  if (outer?.kind === 'call' && outer.name === 'length') return 'none';
  if (outer?.kind === 'call' && outer.name === 'values') {
    const [next, last] = further;
    const isSplat = next?.kind === 'access' && next.steps[0]?.kind === 'splat';
    return isOrderless(isSplat ? last : next) ? 'none' : 'order';
  }
  if (outer?.kind !== 'for' || outer.collection !== reference.syntax) return 'keys';
  const parts = loopBody(outer).flatMap(referencesIn);
  if (parts.some(({ root }) => root === outer.keyName)) return 'keys';
  return outer.shape === 'object' || isOrderless(further[0]) ? 'none' : 'order';
}

/** Whether the reader's value may decide which instances some block has. Under the old keys it is not known. */
function feedsRepetition(
  { configuration }: Run,
  { scope }: Editable,
  reader: Declaration,
  reference: Reference,
): boolean {
  if (reference.role === 'repetition') return true;
  const child = reader.kind === 'module' ? scope.children.get(reader.name) : undefined;
  if (child && !child.module) return true;
  if (!child && !reader.value) return false;
  const id = child ? `${child.prefix}var.${reference.holder.name}` : scope.prefix + reader.address;
  const node = configuration.graph.byId.get(vertexId(id, 'object'));
  return edgesUsing(node ? [node] : [])
    .flatMap(referencesOf)
    .some(({ role }) => role === 'repetition');
}

function keysIn(block: Block): Span[] {
  return attributesIn(block).flatMap(({ file, value }) =>
    referencesIn(value).flatMap(({ root, start, steps: [step] }) => {
      if (root === 'each' && !step) unfit('it passes the whole of `each` on');
      return root === 'each' && step && stepKey(step) === 'key' ? { file, start, end: step.end } : [];
    }),
  );
}

/** Of these, a provisioner that runs on destroy may read `each.key` alone. */
function checkDestroyProvisioners({ block }: Declaration): void {
  const onDestroy = block.blocks.filter(isDestroyProvisioner);
  const connections = onDestroy.length ? block.blocks.filter(({ type }) => type === 'connection') : [];
  if ([...onDestroy, ...connections].some((inner) => keysIn(inner).length))
    unfit('a provisioner reads `each.key` on destroy, where it has no `each.value`');
}

/** `blocks` get their new keys together. In those of `overSet`, `each.value` was the key too. */
export function readersOf(
  run: Run,
  place: Editable,
  blocks: readonly Declaration[],
  overSet: readonly Declaration[],
): Readers {
  const { module, scope } = place;
  const readers: Readers = { keys: [], matching: [], byOldKey: [], reordered: [] };
  for (const { address } of blocks) {
    if (
      module.imports.some(({ to }) => to === address) ||
      module.moves.some(({ to }) => to.address.startsWith(`${address}[`))
    )
      unfit(`an \`import\` or \`moved\` block names \`${address}\` by its present keys`);
    for (const { declaration, reference } of referencesTo(module, address)) {
      const [step] = stepsAfter(reference);
      const index = step?.kind === 'index' ? spanOf(reference.file, step.key) : undefined;
      const key = index && sourceText(run.configuration.files, index);
      const isOwn = blocks.includes(declaration);
      const isMatching = isOwn && (key === 'each.key' || (key === 'each.value' && overSet.includes(declaration)));
      if (index && isMatching) readers.matching.push(index);
      if (isMatching || (isOwn && reference.role === 'repetition')) continue;
      if (reference.role === 'depends_on' || reference.role === 'trigger') {
        if (step) unfit(`\`${declaration.address}\` names one instance by its present key`);
        continue;
      }
      const use = useOf(reference);
      if (use === 'none') continue;
      const mustStayKnown = feedsRepetition(run, place, declaration, reference);
      if (use === 'order' && mustStayKnown) readers.reordered.push(declaration.address);
      else if (mustStayKnown && !step) unfit(`\`${declaration.address}\` takes its keys from those of \`${address}\``);
      else if (isEditable({ scope, declaration })) readers.byOldKey.push(reference);
      else unfit(`\`${declaration.address}\` reads the present keys, and is overridden or in JSON`);
    }
  }
  for (const block of blocks) {
    checkDestroyProvisioners(block);
    const isMatching = ({ file, start }: Span): boolean =>
      readers.matching.some((each) => each.file === file && each.start === start);
    readers.keys.push(
      ...keysIn(block.block)
        .filter((span) => !isMatching(span))
        .map((span) => ({ span, block })),
    );
  }
  return readers;
}
