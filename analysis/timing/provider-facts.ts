/** What providers do with a resource, as far as it can be said without their schemas. */

const TRIGGER_ARGUMENTS = new Set(['triggers', 'triggers_replace', 'keepers']);
/** Types that cannot be updated: any change replaces them. */
const NEVER_UPDATED = /^(random_\w+|local_file|local_sensitive_file|tls_private_key)$/;

/** Attributes that stay null, or get a default, when they are not set. Most others are computed during apply. */
const OFTEN_KNOWN_WHEN_UNSET = new RegExp(
  `^(${[
    'tags|tags_all|labels|terraform_labels|effective_labels|annotations|description|display_name|comment|parameters',
    'region|project|zone|location|path|prefix|type|port|protocol|priority|timeout|memory_size|user_data|password',
    'triggers|triggers_replace|keepers|input|disabled|encrypted|force_\\w+|skip_\\w+|deletion_\\w+|retention_\\w+',
    'enabled|\\w+_enabled|enable_\\w+|\\w+_seconds|kms_key_\\w+|instance_tenancy|max_session_duration|permissions_boundary',
    'separator|length|special|upper|lower|numeric|number|min_\\w+|seed|rsa_bits|ecdsa_curve|\\w+_permission|content|source\\w*|excludes',
  ].join('|')})$`,
);

/** Collections whose members the provider works out during plan, so that `for_each` can go over them. */
const SHAPED_DURING_PLAN = /^domain_validation_options$/;

/** Arguments that are maps, and not objects or blocks, with nearly every provider. */
export const MAP_ARGUMENT = /^(triggers|keepers|tags|tags_all|labels|annotations|variables|app_settings)$/;

/** What a changed argument does to a resource; undefined where only the provider knows. */
export function effectOfChange(type: string, argument: string): 'replace' | 'update' | undefined {
  if (type === 'terraform_data' && argument === 'input') return 'update';
  return TRIGGER_ARGUMENTS.has(argument) || NEVER_UPDATED.test(type) ? 'replace' : undefined;
}

/** Whether an attribute that is not set may be known all the same while its object is new or unread. */
export function mayBeKnownWhenUnset(
  kind: string,
  type: string,
  attribute: string,
  isSet: (argument: string) => boolean,
): boolean {
  if (SHAPED_DURING_PLAN.test(attribute)) return true;
  if (type.startsWith('time_') && (isSet('rfc3339') || isSet('base_rfc3339'))) return true;
  // A lookup computes nearly everything that it is not given.
  return kind === 'resource'
    ? OFTEN_KNOWN_WHEN_UNSET.test(attribute)
    : /^(inputs|excludes|source\w*|filter|most_recent)$/.test(attribute);
}
