// How data sources search for an object.

/** Arguments that single out one object, where the rest only narrow the search. */
export const IDENTIFYING =
  /^(id|arn|name|bucket|filename|identifier|account_id|(function|user|group|cluster|log_group|display)_name|\w+_identifier|(secret|dataset|key)_id)$/;

/** Arguments that say how to read, not what. */
export const READ_OPTIONS = /^(with_decryption|most_recent|private_zone|region)$/;

/** A lookup's arguments and filters, by the name that the resource has for them. */
export const RENAMED: Readonly<Record<string, string>> = {
  cluster_name: 'name',
  user_name: 'name',
  group_name: 'name',
  db_instance_identifier: 'identifier',
  'group-name': 'name',
  'vpc-id': 'vpc_id',
  'cidr-block': 'cidr_block',
};

/** The argument that holds an object's tags, and the tag that singles out one object. */
export const TAGS = { argument: 'tags', identifying: /^name$/i } as const;

/** The block that searches by any property: `name` is the property, or a tag's key after `tagPrefix`. */
export const SEARCH_FILTER = { block: 'filter', name: 'name', values: 'values', tagPrefix: 'tag:' } as const;

/** A name is unique only within these. The lookup must give the `same` as the resource, or `any` if that gives one. */
export const SEARCH_AREAS: readonly { readonly argument: string; readonly lookupGives: 'same' | 'any' }[] = [
  { argument: 'region', lookupGives: 'same' },
  { argument: 'project', lookupGives: 'any' },
];

/** A type whose private and public objects may share a name, and of which a lookup searches only one sort. */
export interface PrivateOrPublic {
  /** The block that makes the resource private. */
  readonly privateBlock: string;
  /** The lookup's argument that asks for a private object, and the one that does so when that is not set. */
  readonly flag: string;
  readonly impliedBy: string;
  /** The lookup's argument that finds an object of either sort. */
  readonly id: string;
}

export const PRIVATE_OR_PUBLIC: ReadonlyMap<string, PrivateOrPublic> = new Map([
  ['aws_route53_zone', { privateBlock: 'vpc', flag: 'private_zone', impliedBy: 'vpc_id', id: 'zone_id' }],
]);

/** Types whose lookup reads the current version, where the resource holds the one that Terraform wrote. */
export const READS_CURRENT_VERSION = /_version$/;

/** Data sources whose result follows from their arguments alone, so that no time is too early to read them. */
export const ONLY_COMPUTES =
  /^(aws_(iam_policy_document|arn)|google_iam_policy|(template_)?cloudinit_config|template_file|null_data_source|tls_public_key)$/;

/** Data sources that only put their arguments together, and search for nothing. */
export const ONLY_RENDERS = /^aws_iam_policy_document$/;

/** Types whose lookup and resource are known to have one `id`. */
export const SAME_ID =
  /^(azurerm_|google_|kubernetes_|local_)|^aws_(vpc|subnet|security_group|route_table|(internet|nat)_gateway|vpc_endpoint|eip|instance|launch_template|a?lb(_listener|_target_group)?|s3_bucket|iam_(role|policy)|kms_key|sqs_queue|sns_topic|lambda_function|route53_zone|acm_certificate|e[ck]s_cluster|ecr_repository|efs_file_system|ssm_parameter|secretsmanager_secret|dynamodb_table|db_subnet_group|cloudwatch_log_group|cloudfront_distribution|api_gateway_rest_api)$/;

/** Each `TYPE.ATTRIBUTE` that the lookup and the resource give different values, unless the resource sets it. */
export const READS_OTHERWISE =
  /^(aws_(iam_(user|group|instance_profile)|kms_alias)\.id|aws_ssm_parameter\.(insecure_)?value)$/;
