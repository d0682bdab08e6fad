import { spanOf, textOf, type Attribute } from '../../../parser/index.js';
import { createEditBuilder, replace } from '../../editing/index.js';
import type { Run } from '../../predict/index.js';
import {
  editable,
  isEditable,
  isSameCode,
  NO_MIGRATION,
  RISK,
  withCostsOfWaiting,
  type Attempt,
  type Proposal,
} from '../../refactors/index.js';
import { matchingInstance } from '../matching-instance.js';
import type { DeclaredNode } from '../own-nodes.js';
import type { Unmet } from './unmet.js';

function hasValueOf(
  run: Run,
  waiter: DeclaredNode,
  argument: Attribute,
  needed: DeclaredNode,
  own: Attribute,
): boolean {
  const text = textOf(argument.value);
  if (text !== undefined) return text === textOf(own.value);
  return isSameCode(run.configuration, [waiter, argument.value], [needed, own.value]);
}

/** A fix that reads the same value from the needed resource, where the row knows of an attribute that has it. */
export function referenceInstead(run: Run, { row, waiter, needs }: Unmet, argument: Attribute): Attempt | undefined {
  const [needed, another] = needs;
  const own = needed?.declaration.block.attributes.get(row.referTo ?? '');
  if (!needed || another || !own || needed.scope !== waiter.scope || !isEditable(waiter)) return undefined;
  const instance = matchingInstance(run.configuration, waiter, needed);
  if (!instance || !hasValueOf(run, waiter, argument, needed, own)) return undefined;
  const reference = `${instance}.${own.name}`;
  return () => {
    const { address } = editable(waiter).declaration;
    const builder = createEditBuilder(run.configuration.files);
    replace(builder, spanOf(argument.file, argument.value), reference);
    const proposal: Proposal = {
      kind: 'add-reference',
      within: waiter.scope,
      subject: `${address}-${argument.name}`,
      builder,
      risk: RISK.sameValues,
      safety: 'safe',
      migration: NO_MIGRATION,
      title: `Set \`${argument.name}\` of \`${address}\` to \`${reference}\``,
      summary: 'The value stays the same, and Terraform learns the order.',
      costs: [],
    };
    return withCostsOfWaiting(proposal, run.configuration, [waiter.node], [needed.node]);
  };
}
