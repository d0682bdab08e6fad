// A sentence on why a change comes about.
import { modulePathOf, withoutInstanceKeys } from '../../../parser/index.js';
import { listed } from '../../editing/index.js';
import type { Cause, Change } from '../../review/index.js';

const FATES: Readonly<Record<NonNullable<Cause['through']>['action'], string>> = {
  destroy: 'is destroyed',
  replace: 'is replaced',
  forget: 'is forgotten',
  'may-change': 'may change',
  update: 'is updated',
  move: 'moves',
  create: 'is created',
  read: 'is now read during apply',
};

function source({ through, first }: Cause): string | undefined {
  if (through) return `\`${withoutInstanceKeys(through.address)}\`, which ${FATES[through.action]}`;
  return first.kind === 'other-root' ? `an output of \`${first.node}\` that changes` : undefined;
}

function ofArguments({ action, arguments: names, cause, mayDestroy, reason }: Change): string {
  const s = names.length > 1 ? '' : 's';
  const from = source(cause);
  const isSure = action !== 'may-change' || reason === 'unknown-effect';
  const start = from
    ? `${listed(names)} follow${s} ${from}`
    : `${listed(names)} ${isSure ? `change${s}` : 'may change'}`;
  if (action === 'replace') return from ? `${start}. That forces replacement.` : `${start}, which forces replacement.`;
  if (reason === 'unknown-effect')
    return `${start}. Only the provider knows whether that is an update or a replacement.`;
  const open = isSure || from ? start : `${start}, by values that the source does not tell`;
  return mayDestroy ? `${open}. That may force replacement.` : `${open}.`;
}

function ofKeys({ action, arguments: [name = 'count'], node }: Change): string {
  const argument = `\`${name}\``;
  if (action === 'may-change') return `Its instances may be others, by a ${argument} that the source does not tell.`;
  const subject = modulePathOf(node) ? `A ${argument}` : `Its ${argument}`;
  return action === 'create' ? `${subject} gives it a new key.` : `${subject} no longer gives this key.`;
}

function ofMoved({ action, movedFrom }: Change): string {
  if (action === 'move') return `It was \`${movedFrom ?? ''}\`.`;
  if (action === 'destroy') return 'A `moved` block takes it to an address that is not declared.';
  return 'A `moved` block names instances that the source does not list.';
}

function ofHiddenModule(change: Change): string {
  const { action, arguments: names, movedFrom } = change;
  if (action === 'move')
    return `It was \`${movedFrom ?? ''}\`. The source of its new module is missing, so that may lack it.`;
  const start = names.length
    ? `${listed(names)} ${names.length > 1 ? 'differ' : 'differs'}`
    : 'Objects are moved into it';
  return `${start}, and the module's source is not at hand for both revisions.`;
}

export function explanationOf(change: Change): string {
  const { action, arguments: names, cause, node } = change;
  const { first } = cause;
  switch (change.reason) {
    case 'block':
      return `${first.node === node ? 'Its block' : `\`${first.node}\``} is ${action === 'create' ? 'new' : 'gone'}.`;
    case 'keys':
      return ofKeys(change);
    case 'arguments':
    case 'unknown-effect':
      return ofArguments(change);
    case 'default':
      return `${listed(names)} ${names.length > 1 ? 'are' : 'is'} added or dropped, which changes nothing if that is the provider's default${change.mayDestroy ? ', and else may force replacement' : ''}.`;
    case 'sensitivity':
      return `Only the sensitivity of ${listed(names)} differs, which Terraform plans as an update.`;
    case 'unignored':
      return `\`ignore_changes\` no longer covers ${listed(names)}, and the state may hold an older value.${change.mayDestroy ? ' That may force replacement.' : ''}`;
    case 'type':
      return `Only the type of ${listed(names)} differs, as a tuple does from a list.${change.mayDestroy ? ' That may force replacement.' : ''}`;
    case 'trigger':
      return `Its \`replace_triggered_by\` names ${source(cause) ?? ''}.`;
    case 'moved':
      return ofMoved(change);
    case 'other-type':
      return 'A `moved` block gives it another type. Only the provider knows whether it can convert the object unchanged.';
    case 'removed-block':
      return action === 'forget'
        ? 'A `removed` block takes it out of the state, and leaves the object.'
        : 'A `removed` block without `destroy = false` destroys it.';
    case 'imported':
      return 'It is imported, and changes if what exists differs from its block.';
    case 'provider-settings':
      return `Its provider's ${listed(names)} ${action === 'update' ? 'changes' : 'may differ'}${change.mayDestroy ? ', so it may be looked for elsewhere' : ''}.`;
    case 'provider-version':
      return `The provider \`${first.node}\` may come in another release, with other defaults.`;
    case 'hidden-module':
      return ofHiddenModule(change);
  }
}
