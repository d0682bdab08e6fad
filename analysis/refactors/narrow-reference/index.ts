import { referencesOf, type Edge } from '../../../parser/index.js';
import { createEditBuilder, listed, repetitionArgument } from '../../editing/index.js';
import { readsWholeCall } from '../../predict/index.js';
import { NO_MIGRATION, RISK, type Candidate, type Knot, type Proposal } from '../proposal.js';
import { editable, writerOf } from '../editable.js';
import { unfit } from '../unfit.js';
import type { Narrowing } from './narrowing.js';
import { narrow } from './rewrite.js';

function costsOf({ writer, call, spellsKeys }: Narrowing): string[] {
  const lostWait = `\`${writer.declaration.address}\` no longer waits for the rest of \`${call.address}\`.`;
  if (!spellsKeys) return [lostWait];
  const argument = repetitionArgument(call.block)?.name ?? '';
  return [
    lostWait,
    `The instance keys are spelled out. When the \`${argument}\` of \`${call.address}\` changes, change them too.`,
  ];
}

function attempt(knot: Knot, edge: Edge): Proposal {
  const writer = editable(writerOf(knot.configuration, edge));
  const call = knot.configuration.declared[edge.to.index]?.declaration ?? unfit('the source of the module is missing');
  const narrowing: Narrowing = {
    knot,
    writer,
    reader: edge.from,
    call,
    builder: createEditBuilder(knot.configuration.files),
    outputs: new Set(),
    spellsKeys: false,
  };
  for (const reference of referencesOf(edge)) narrow(narrowing, reference);
  return {
    kind: 'narrow-reference',
    within: writer.scope,
    subject: `${writer.declaration.address}-${call.address}`,
    builder: narrowing.builder,
    migration: NO_MIGRATION,
    risk: narrowing.spellsKeys ? RISK.losesIdleOrder : RISK.sameValues,
    safety: 'safe',
    title: `Read ${listed([...narrowing.outputs])} of \`${call.address}\`, not the whole module`,
    summary:
      'A splat, a computed key or the bare module object waits for everything in the module. A literal key and an output name wait for that output alone.',
    costs: costsOf(narrowing),
  };
}

export function* narrowReference(knot: Knot): Iterable<Candidate> {
  for (const edge of knot.edges)
    if (readsWholeCall(edge))
      yield { goal: `read single outputs of \`${edge.to.module}\``, attempt: () => attempt(knot, edge) };
}
