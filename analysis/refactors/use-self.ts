import { distinct, spanOf, stepKey, type Declaration, type Reference } from '../../parser/index.js';
import {
  asOperand,
  createEditBuilder,
  prefixOf,
  repetitionArgument,
  replace,
  rewritten,
  rootName,
  stepsAfter,
  surroundings,
  type Replacement,
} from '../editing/index.js';
import { NO_MIGRATION, RISK, type Candidate, type Knot, type Proposal } from './proposal.js';
import { editable, type Editable } from './editable.js';
import { inapplicable, unfit } from './unfit.js';

const DEEPEST_LOCAL = 5;

function ownInstanceSteps(owner: Declaration, reference: Reference): number {
  const [step] = stepsAfter(reference);
  if (!repetitionArgument(owner.block)) return 0;
  const key =
    step?.kind === 'index' && step.key.kind === 'reference'
      ? `${step.key.root}.${stepKey(step.key.steps[0]) ?? ''}`
      : '';
  const collection = owner.block.attributes.get('for_each')?.value;
  const isSet = collection?.kind === 'call' && collection.name === 'toset';
  return key === 'count.index' || key === 'each.key' || (key === 'each.value' && isSet)
    ? 1
    : unfit('it reads other instances than its own');
}

/** `element(TYPE.NAME.*.id, count.index)`, as older configurations name the own instance. */
function ownElement(reference: Reference): Replacement | undefined {
  const [[call], [splat, attribute, more]] = [surroundings(reference), stepsAfter(reference)];
  if (
    call?.kind !== 'call' ||
    call.name !== 'element' ||
    splat?.kind !== 'splat' ||
    attribute?.kind !== 'attribute' ||
    more
  )
    return undefined;
  return rootName(call.args[1]) === 'count'
    ? { start: call.start, end: call.end, text: `self.${attribute.name}` }
    : undefined;
}

/** How a reference reads with `self`. A local that leads to the owner is written out in its place. */
function withSelf(knot: Knot, owner: Editable, reference: Reference, depth = 0): Replacement[] {
  if (reference.target === owner.declaration.address) {
    const [step] = stepsAfter(reference);
    // One fixed instance is no loop, and is not `self` for the others.
    if (depth === 0 && step?.kind === 'index' && stepKey(step) !== undefined) return [];
    return [
      ownElement(reference) ?? { ...prefixOf(reference, ownInstanceSteps(owner.declaration, reference)), text: 'self' },
    ];
  }
  const local = owner.module.declarations.get(reference.target);
  if (local?.kind !== 'local' || !local.value || depth > DEEPEST_LOCAL) return [];
  const inner = local.references.flatMap((each) => withSelf(knot, owner, each, depth + 1));
  const text = rewritten(knot.configuration.files, spanOf(local.value.file, local.value.value), inner);
  return inner.length ? [{ ...prefixOf(reference), text: asOperand(text) }] : [];
}

function attempt(knot: Knot, owner: Editable): Proposal {
  const { address, references, span } = owner.declaration;
  const builder = createEditBuilder(knot.configuration.files);
  const candidates = references.filter(
    ({ role, attribute }) => role === 'provisioner' || attribute.includes('postcondition'),
  );
  for (const { text, ...range } of candidates.flatMap((reference) => withSelf(knot, owner, reference)))
    replace(builder, spanOf(span.file, range), text);
  if (!builder.edits.length) inapplicable();
  return {
    kind: 'use-self',
    within: owner.scope,
    subject: address,
    builder,
    risk: RISK.sameValues,
    safety: 'safe',
    costs: [],
    migration: NO_MIGRATION,
    title: `Use \`self\` inside \`${address}\``,
    summary: '`self` is the same object, and makes no edge.',
  };
}

export function* useSelf(knot: Knot): Iterable<Candidate> {
  for (const node of distinct(knot.edges.map(({ from }) => from))) {
    const declared = knot.configuration.declared[node.index];
    if (
      node.kind === 'resource' &&
      declared?.declaration.references.some(({ role }) => role === 'provisioner' || role === 'condition')
    ) {
      yield { goal: `use \`self\` in \`${node.id}\``, attempt: () => attempt(knot, editable(declared)) };
    }
  }
}
