// A planned change and its cause, as sentences.
import { codeSpan, distinct } from '../../../parser/index.js';
import type { PlannedAction } from '../../../parser/plan/index.js';
import {
  countsAsUnknown,
  MOST_SOURCES,
  type ChangeOrigin,
  type PlannedInstance,
  type Source,
  type TracedArgument,
} from '../../apply-graph/index.js';
import { listed } from '../../editing/index.js';

const MOST_NAMED = 4;

const REASONS: Readonly<Record<string, string>> = {
  replace_because_tainted: 'it is tainted: creating it failed, or `terraform taint` marked it',
  replace_by_request: '`-replace` asks for it',
  replace_by_triggers: 'something in its `replace_triggered_by` changes',
  delete_because_no_resource_config: 'its block is gone from the configuration',
  delete_because_wrong_repetition: 'its key does not fit the block’s `count` or `for_each`',
  delete_because_count_index: 'its index is past the `count`',
  delete_because_each_key: 'its key is no longer in `for_each`',
  delete_because_no_module: 'its module instance is gone from the configuration',
  delete_because_no_move_target: 'it was moved to an address that has no block',
  delete_because_enabled_false: 'its `enabled` is false',
  forgot_because_lifecycle_destroy_in_state: 'the state marks it `destroy = false`',
  forgot_because_lifecycle_destroy_in_config: 'its `lifecycle` says `destroy = false`',
  read_because_config_unknown: 'an argument is not known until apply',
  read_because_dependency_pending: 'something that it depends on has changes pending',
  read_because_check_nested: 'it stands in a `check` block',
};

const VERBS: Readonly<Record<PlannedAction, string>> = {
  'no-op': 'Unchanged',
  create: 'Created',
  read: 'Read during apply',
  update: 'Updated in place',
  delete: 'Destroyed',
  'delete-create': 'Replaced',
  'create-delete': 'Replaced, new before old',
  forget: 'Forgotten, and not destroyed',
  'create-forget': 'Created anew, and the old object forgotten',
  'forget-create': 'Forgotten, and created anew',
  unknown: 'Changed in a way that Unknot does not know',
};

function whyOf(instance: PlannedInstance, deciding: readonly TracedArgument[] = []): string | undefined {
  const { reason = '', forcedBy, forcedByPart = [], differs = [], deposed, action } = instance;
  if (deposed) return 'it is the old object of a replacement that did not finish';
  if (instance.isVanished) return 'the refresh found its object gone';
  if (reason in REASONS) return REASONS[reason];
  if (forcedBy) {
    const subject = `${forcedByPart.length === forcedBy.length ? 'a part of ' : ''}${listed(forcedBy)}`;
    const isHeeded = !deciding.some(({ hasIgnoredPart }) => hasIgnoredPart);
    // A text plan does not tell whether a sensitive value is known, and lists it as differing too.
    const isUnknown = isHeeded && forcedBy.every((name) => countsAsUnknown(instance, name) && !differs.includes(name));
    return `${subject} ${isUnknown ? 'will be known only after apply' : 'will change'}, and cannot be updated in place`;
  }
  return action === 'update' && differs.length ? `${listed(differs)} will change` : undefined;
}

/** Where nothing was traced, since some of these are only what the provider computes. */
function unknownInUpdate({ action, unknown = [] }: PlannedInstance): string | undefined {
  return action === 'update' && unknown.length ? `${listed(unknown)} will be known only after apply` : undefined;
}

function driftSentence({ drifted }: PlannedInstance): string[] {
  return drifted ? [`The refresh found ${listed(drifted)} changed outside Terraform.`] : [];
}

export function labelOf(source: Source): string {
  const { kind, name } = source;
  if (source.kind === 'change' && source.effect === 'pending') return `an unchanged part of ${codeSpan(name)}`;
  if (kind === 'file') return `what \`${name}()\` reads`;
  if (kind === 'provider') return 'the provider, since the block does not set it';
  if (kind === 'literal') return 'a literal';
  if (kind === 'volatile') return `\`${name}()\``;
  return name ? codeSpan(name) : 'an expression that is too large to follow';
}

/** The arguments that bring a change about, unless another change surely does. */
export function ownArguments(origin: ChangeOrigin | undefined): readonly TracedArgument[] {
  if (!origin || origin.cause || origin.isAmongCandidates) return [];
  // A change that may matter is among the candidates.
  const isOwn = ({ kind, isSure }: Source): boolean => kind !== 'change' || isSure;
  return origin.deciding.map((argument) => ({ ...argument, sources: argument.sources.filter(isOwn) }));
}

function sourceSentence({ name, sources }: TracedArgument): string[] {
  const labels = distinct(sources.map(labelOf));
  if (!labels.length) return [];
  const shown = labels.length > MOST_NAMED ? [...labels.slice(0, MOST_NAMED), 'more'] : labels;
  const all = [shown.slice(0, -1).join(', '), shown.at(-1)].filter(Boolean).join(' and ');
  return [`${codeSpan(name)} comes from ${all}.`];
}

function addressesOf(instances: readonly PlannedInstance[]): string {
  const addresses = instances.map(({ address }) => address);
  // Past its limit, the tracer does not count.
  return addresses.length < MOST_SOURCES ? listed(addresses, 8) : `${listed(addresses.slice(0, 8), 8)} and many more`;
}

function causeSentences({ cause, otherCauses, candidates, isAmongCandidates }: ChangeOrigin): string[] {
  if (cause) {
    const others = otherCauses.length ? `, and also from ${addressesOf(otherCauses)}` : '';
    return [`That follows from ${codeSpan(cause.address)}${others}.`];
  }
  if (!candidates.length) return [];
  if (!isAmongCandidates) return [`That may follow from ${addressesOf(candidates)}, which the plan does not tell.`];
  return [`That follows from one of ${addressesOf(candidates)}, and the plan does not tell which.`];
}

/** Whether its own entry fails to show that it is a first cause. An unknown value is nearly always another change's. */
export function followsAnother(instance: PlannedInstance): boolean {
  const { reason, forcedBy } = instance;
  if (reason === 'replace_because_tainted' || reason === 'replace_by_request') return false;
  return !forcedBy?.some((name) => !countsAsUnknown(instance, name));
}

export function explainChange(instance: PlannedInstance, origin: ChangeOrigin | undefined): string {
  const why = whyOf(instance, origin?.deciding) ?? (origin ? undefined : unknownInUpdate(instance));
  return [
    `${VERBS[instance.action]}${why ? `, because ${why}` : ''}.`,
    ...driftSentence(instance),
    ...(origin ? causeSentences(origin) : []),
    ...ownArguments(origin).slice(0, MOST_NAMED).flatMap(sourceSentence),
  ].join(' ');
}
