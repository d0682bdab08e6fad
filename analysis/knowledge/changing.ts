// What a known new value does, besides what `replacing.ts` says of any.
import { UPDATED_IN_PLACE } from './in-place.js';
import { usesOlderSdk } from './planning.js';
import type { Schema } from './schemas/schema.js';

/** Computed arguments, for which a provider gives no flag either way, and which are updated in place. */
const RESIZED =
  /^(aws_instance\.(instance_type|monitoring|disable_api_\w+|metadata_options|root_block_device\.(volume_size|volume_type|iops|throughput))|aws_(db_instance|rds_cluster(_instance)?)\.(allocated_storage|engine_version|backup_\w+|(preferred_)?maintenance_window|preferred_backup_window|multi_az|storage_type|iops|ca_cert_identifier)|aws_autoscaling_group\.(desired_capacity|health_check_type)|aws_ebs_volume\.(size|type|iops|throughput)|aws_eks_(cluster|node_group)\.(version|release_version)|aws_elasticache_\w+\.(node_type|engine_version|num_cache_\w+)|aws_lambda_function\.(source_code_hash|architectures)|aws_security_group\.(ingress|egress)|aws_route_table\.route|aws_lb\.(security_groups|subnets)|aws_vpc\.enable_dns_hostnames|aws_s3_object\.(etag|content_type|acl)|aws_ssm_parameter\.(value|insecure_value)|aws_dynamodb_table\.(read|write)_capacity)(\.|$)/;

export function isUpdatedInPlace(type: string, path: readonly string[]): boolean {
  return UPDATED_IN_PLACE.test(path[0] ?? '') || RESIZED.test(`${type}.${path.join('.')}`);
}

/** Attributes that count an object's updates, or are made from all its arguments. */
const FOLLOWS_UPDATES =
  /version|revision|modified|updated|etag|qualified|fingerprint|hash|^(tags_all|metadata|status)$/;

/** Whether an update may give a computed attribute a new value. The older plugin SDK keeps it unless it is told not to. */
export function mayFollowUpdate(type: string, schema: Schema | undefined, attribute: string): boolean {
  return !schema || !usesOlderSdk(type, schema) || FOLLOWS_UPDATES.test(attribute);
}

/** Arguments whose JSON a provider compares by its meaning. */
export const JSON_DOCUMENT = /policy|policies|definitions?$|pattern$/;

/** A provider's settings that say where its objects are, or whose. */
export const PLACING_SETTING =
  /^(region|zone|project|profile|assume_role\w*|(subscription|tenant|account)_id|endpoints?|host(name)?|(base_|api_)?url|address|owner|organization\w*|namespace|config_(path|context)\w*|kubernetes)$/;

/** A provider's settings that it adds to each object which has the attribute. */
export const JOINED_SETTINGS: ReadonlyMap<string, string> = new Map([
  ['default_tags', 'tags_all'],
  ['default_labels', 'terraform_labels'],
]);

const DEFAULTS: readonly (readonly [argument: RegExp, value: string | number | boolean])[] = [
  [/^random_(string|password)\.(special|upper|lower|numeric)$/, true],
  [/^random_(string|password)\.min_\w+$/, 0],
  [/^random_pet\.length$/, 2],
  [/^random_pet\.separator$/, '-'],
  [/^local_file\.(file|directory)_permission$/, '0777'],
  [/^tls_private_key\.rsa_bits$/, 2048],
  [/^tls_private_key\.ecdsa_curve$/, 'P224'],
];

/** What a provider takes for an argument that is not set. No schema says it, so only a few are known. */
export function defaultOf(type: string, path: readonly string[]): string | number | boolean | undefined {
  return DEFAULTS.find(([argument]) => argument.test(`${type}.${path.join('.')}`))?.[1];
}

const RENAMED: readonly (readonly [argument: RegExp, name: string])[] = [
  [/^random_(string|password)\.number$/, 'numeric'],
];

/** The name that a provider has for a deprecated argument now. Both set the same. */
export function presentNameOf(type: string, argument: string): string {
  return RENAMED.find(([old]) => old.test(`${type}.${argument}`))?.[1] ?? argument;
}
