// What providers do while they plan, where a schema cannot say it.
import type { Field, Schema } from './schemas/schema.js';

/** How a new resource's attribute, which is not set, stands in the plan. */
export type Planned =
  | { readonly kind: 'unknown' }
  /** Known if these arguments are. */
  | { readonly kind: 'known'; readonly follows: readonly string[] }
  | { readonly kind: 'undecided'; readonly isLikelyUnknown: boolean };

interface FilledIn {
  readonly types: RegExp;
  readonly attributes: RegExp;
  readonly follows?: readonly string[];
  /** The row holds only when this argument is set. */
  readonly given?: string;
}

/** Computed attributes that get their value during plan. */
export const FILLED_IN: readonly FilledIn[] = [
  {
    types: /^aws_(?!(cloudformation_stack_set_instance|dx_hosted_connection|savingsplans_savings_plan)$)/,
    attributes: /^region$/,
  },
  { types: /^aws_chime_voice_connector$/, attributes: /^aws_region$/ },
  { types: /^aws_/, attributes: /^tags_all$/, follows: ['tags'] },
  { types: /^google_service_account$/, attributes: /^(email|member)$/, follows: ['account_id', 'project'] },
  { types: /^google_/, attributes: /^(terraform|effective)_labels$/, follows: ['labels'] },
  { types: /^google_/, attributes: /^effective_annotations$/, follows: ['annotations'] },
  { types: /^random_(string|password)$/, attributes: /^(lower|upper|number|numeric|special|min_\w+)$/ },
  { types: /^random_pet$/, attributes: /^(length|separator)$/ },
  { types: /^local_(sensitive_)?file$/, attributes: /^(file|directory)_permission$/ },
  { types: /^tls_private_key$/, attributes: /^(ecdsa_curve|rsa_bits)$/ },
  { types: /^tls_\w+_cert$/, attributes: /^(early_renewal_hours|is_ca_certificate|ready_for_renewal|set_\w+_key_id)$/ },
  { types: /^time_static$/, attributes: /./, follows: ['rfc3339'], given: 'rfc3339' },
];

/** Computed attributes that are known, or partly known, under some settings of the provider or the resource. */
export const SOMETIMES_FILLED_IN: readonly FilledIn[] = [
  { types: /^google_/, attributes: /^(project|region|zone)$/ },
  { types: /^aws_acm_certificate$/, attributes: /^(domain_validation_options|subject_alternative_names)$/ },
  { types: /^helm_release$/, attributes: /^(version|status|manifest)$/ },
];

/** Every default that these providers have is in `FILLED_IN`. */
const FULLY_LISTED = /^(random|local|tls|time|archive|null)_/;

/** Types whose `id` does not show their SDK, and whether that is the older one. */
const IS_OLDER_SDK = new Map([
  ['aws_chimesdkmediapipelines_media_insights_pipeline_configuration', true],
  ['aws_chimesdkvoice_voice_profile_domain', true],
  ['aws_cleanrooms_collaboration', true],
  ['aws_codebuild_fleet', true],
  ['aws_elasticache_reserved_cache_node', false],
  ['aws_finspace_kx_environment', true],
  ['aws_rbin_rule', true],
]);

/** The older plugin SDK makes `id` optional, which the newer one does not. */
export const usesOlderSdk = (type: string, schema: Schema): boolean =>
  IS_OLDER_SDK.get(type) ?? schema.get('id')?.optional === true;

/** The older plugin SDK allows no default on a computed attribute. The newer one does. */
const mayHaveDefault = (type: string, schema: Schema, { optional }: Field): boolean =>
  optional && !usesOlderSdk(type, schema) && !FULLY_LISTED.test(type);

export function plannedWhenUnset(
  type: string,
  schema: Schema,
  [name, field]: readonly [string, Field],
  isSet: (argument: string) => boolean,
): Planned {
  if (!field.computed) return { kind: 'known', follows: [] };
  const fits = ({ types, attributes, given }: FilledIn): boolean =>
    attributes.test(name) && types.test(type) && (!given || isSet(given));
  const row = FILLED_IN.find(fits);
  if (row) return { kind: 'known', follows: row.follows ?? [] };
  if (SOMETIMES_FILLED_IN.some(fits)) return { kind: 'undecided', isLikelyUnknown: false };
  return mayHaveDefault(type, schema, field) ? { kind: 'undecided', isLikelyUnknown: true } : { kind: 'unknown' };
}

/** An attribute that joins an argument to the provider's defaults for it, which stand in a block of the provider. */
export interface JoinedTags {
  readonly argument: string;
  readonly defaultsBlock: string;
}

/** With the older plugin SDK the provider plans such an attribute only if it has a tag, and no tag's value is empty. */
export function tagsJoinedIn(type: string, schema: Schema, attribute: string): JoinedTags | undefined {
  const isJoined = attribute === 'tags_all' && type.startsWith('aws_') && usesOlderSdk(type, schema);
  return isJoined ? { argument: 'tags', defaultsBlock: 'default_tags' } : undefined;
}

/** Whether the provider promises that the attribute is not null before it has a value. Only Terraform's own does. */
export function isPromised(type: string, attribute: string): boolean {
  return type === 'terraform_data' && attribute === 'id';
}

/** An attribute that is unknown until it is given the value of an argument, and has that argument's type. */
export function echoedArgument(type: string, attribute: string): string | undefined {
  return type === 'terraform_data' && attribute === 'output' ? 'input' : undefined;
}

/** Attributes that an update in place leaves as they are. */
export function survivesUpdate(attribute: string): boolean {
  return attribute === 'id' || attribute === 'arn';
}
