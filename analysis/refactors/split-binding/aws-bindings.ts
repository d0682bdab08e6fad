import type { Binding } from './binding.js';
import { fieldOf, replication, withDefault } from './conversions.js';

const rules = (direction: string): Binding => ({
  owner: 'aws_security_group',
  inline: [direction],
  standalone: `aws_vpc_security_group_${direction}_rule`,
  shape: 'rules',
  back: { security_group_id: 'id' },
  rivals: { aws_security_group_rule: 'security_group_id' },
  importId: 'sgr-…',
  lookup: 'aws ec2 describe-security-group-rules --filters Name=group-id,Values=sg-…',
  caveat:
    'Rules added by hand are no longer removed. On recent providers, `aws_vpc_security_group_rules_exclusive` brings that back.',
});

/** A row for one argument that moves to a resource of its own. */
const setting = (
  owner: string,
  inline: string,
  standalone: string,
  back: Binding['back'],
  importId: string,
  more: Partial<Binding> = {},
): Binding => ({ owner, inline: [inline], standalone, shape: 'whole', back, importId, ...more });

const elements = (
  owner: string,
  inline: string,
  standalone: string,
  back: Binding['back'],
  element: string,
  more: Partial<Binding> = {},
): Binding => ({
  owner,
  inline: [inline],
  standalone,
  shape: 'elements',
  back,
  renames: { [inline]: element },
  ...more,
});

const bucket = (inline: string, suffix: string, more: Partial<Binding>): Binding =>
  setting('aws_s3_bucket', inline, `aws_s3_bucket_${suffix}`, { bucket: 'id' }, 'BUCKET_NAME', {
    isSingle: true,
    ...more,
  });

const USES_A_ROLE = /^aws_(?!iam_)/;

export const AWS_BINDINGS: readonly Binding[] = [
  rules('ingress'),
  rules('egress'),
  {
    owner: 'aws_network_acl',
    inline: ['ingress', 'egress'],
    standalone: 'aws_network_acl_rule',
    shape: 'blocks',
    back: { network_acl_id: 'id' },
    renames: { rule_no: 'rule_number', action: 'rule_action' },
    importId: 'ACL_ID:RULE_NUMBER:PROTOCOL:EGRESS',
    convert: (items, inline) => (inline === 'egress' ? [{ name: 'egress', code: 'true' }, ...items] : items),
  },
  {
    owner: 'aws_route_table',
    inline: ['route'],
    standalone: 'aws_route',
    shape: 'blocks',
    back: { route_table_id: 'id' },
    renames: { cidr_block: 'destination_cidr_block', ipv6_cidr_block: 'destination_ipv6_cidr_block' },
    importId: 'ROUTE-TABLE-ID_DESTINATION',
    waiters: /^aws_route_table_association$/,
    caveat:
      'An instance that downloads at boot must wait for its route. A `local` route can only be imported, never created.',
  },
  elements(
    'aws_route_table',
    'propagating_vgws',
    'aws_vpn_gateway_route_propagation',
    { route_table_id: 'id' },
    'vpn_gateway_id',
  ),
  setting('aws_vpc_endpoint', 'policy', 'aws_vpc_endpoint_policy', { vpc_endpoint_id: 'id' }, 'vpce-…', {
    caveat: 'A new endpoint allows full access until the policy is set.',
  }),
  elements(
    'aws_vpc_endpoint',
    'route_table_ids',
    'aws_vpc_endpoint_route_table_association',
    { vpc_endpoint_id: 'id' },
    'route_table_id',
    { importId: 'ENDPOINT_ID/ROUTE_TABLE_ID' },
  ),
  elements(
    'aws_vpc_endpoint',
    'security_group_ids',
    'aws_vpc_endpoint_security_group_association',
    { vpc_endpoint_id: 'id' },
    'security_group_id',
    {
      importId: 'ENDPOINT_ID/GROUP_ID',
      convert: (items, _, position) =>
        position === 0 ? [...items, { name: 'replace_default_association', code: 'true' }] : items,
      caveat:
        "A new endpoint gets the VPC's default group, so exactly one association must set `replace_default_association`. Take that line out when importing.",
    },
  ),
  {
    owner: 'aws_ec2_managed_prefix_list',
    inline: ['entry'],
    standalone: 'aws_ec2_managed_prefix_list_entry',
    shape: 'blocks',
    back: { prefix_list_id: 'id' },
    importId: 'PREFIX_LIST_ID,CIDR',
  },
  {
    owner: 'aws_eip',
    inline: ['instance', 'network_interface', 'associate_with_private_ip'],
    standalone: 'aws_eip_association',
    shape: 'whole',
    back: { allocation_id: 'id' },
    renames: {
      instance: 'instance_id',
      network_interface: 'network_interface_id',
      associate_with_private_ip: 'private_ip_address',
    },
    convert: (items) =>
      fieldOf(items, 'network_interface_id') ? items.filter(({ name }) => name !== 'instance_id') : items,
    neededFirstBy: /\.connection\./,
    importId: 'eipassoc-…',
    lookup: 'aws ec2 describe-addresses',
    caveat: 'The instance boots before it has this address.',
  },
  {
    owner: 'aws_network_interface',
    inline: ['attachment'],
    standalone: 'aws_network_interface_attachment',
    shape: 'blocks',
    back: { network_interface_id: 'id' },
    renames: { instance: 'instance_id' },
    importId: 'eni-attach-…',
    lookup: 'aws ec2 describe-network-interfaces',
    caveat: 'The interface is attached after the instance has booted.',
  },
  {
    owner: 'aws_iam_role',
    inline: ['inline_policy'],
    standalone: 'aws_iam_role_policy',
    shape: 'blocks',
    back: { role: 'name' },
    importId: 'ROLE_NAME:POLICY_NAME',
    convert: (items) => (items.length ? items : undefined),
    waiters: USES_A_ROLE,
    caveat:
      'Policies added by hand are no longer removed; `aws_iam_role_policies_exclusive` brings that back. What the moved policy names is created before the role has it.',
  },
  elements('aws_iam_role', 'managed_policy_arns', 'aws_iam_role_policy_attachment', { role: 'name' }, 'policy_arn', {
    importId: 'ROLE_NAME/POLICY_ARN',
    waiters: USES_A_ROLE,
    caveat:
      'Policies attached by hand are no longer detached; `aws_iam_role_policy_attachments_exclusive` brings that back. What the moved policy names is created before the role has it.',
  }),
  bucket('policy', 'policy', { waiters: /^aws_cloudtrail$/, neededFirstBy: /^aws_cloudtrail\./ }),
  bucket('logging', 'logging', { shape: 'blocks', convert: withDefault('target_prefix', '""') }),
  bucket('replication_configuration', 'replication_configuration', {
    shape: 'blocks',
    convert: replication,
    after: 'aws_s3_bucket_versioning',
    caveat: 'Both buckets need versioning before replication is set.',
  }),
  bucket('cors_rule', 'cors_configuration', {}),
  bucket('server_side_encryption_configuration', 'server_side_encryption_configuration', {
    shape: 'blocks',
    waiters: /^aws_s3_(bucket_)?object$/,
    caveat: 'Objects written to a new bucket before this is set miss the key.',
  }),
  setting(
    'aws_s3_access_point',
    'policy',
    'aws_s3control_access_point_policy',
    { access_point_arn: 'arn' },
    'ACCESS_POINT_ARN',
    { ownerMustIgnore: true },
  ),
  setting('aws_sqs_queue', 'policy', 'aws_sqs_queue_policy', { queue_url: 'url' }, 'QUEUE_URL', {
    waiters: /^aws_s3_bucket_notification$/,
  }),
  setting(
    'aws_sqs_queue',
    'redrive_allow_policy',
    'aws_sqs_queue_redrive_allow_policy',
    { queue_url: 'url' },
    'QUEUE_URL',
  ),
  setting('aws_sqs_queue', 'redrive_policy', 'aws_sqs_queue_redrive_policy', { queue_url: 'url' }, 'QUEUE_URL'),
  setting('aws_sns_topic', 'policy', 'aws_sns_topic_policy', { arn: 'arn' }, 'TOPIC_ARN', {
    waiters: /^aws_(s3_bucket_notification|cloudtrail)$/,
    neededFirstBy: /^aws_cloudtrail\./,
    caveat: 'A bare account id as principal shows as a change on every plan. Write its ARN.',
  }),
  setting('aws_kms_key', 'policy', 'aws_kms_key_policy', { key_id: 'id' }, 'KEY_ID', {
    copies: ['bypass_policy_lockout_safety_check'],
    waiters: /^aws_(?!iam_|kms_)/,
    neededFirstBy: /^aws_(cloudwatch_log_group|cloudtrail)\./,
    caveat: 'A new key has the account-wide default policy until this is set, and again if this is destroyed.',
  }),
  setting(
    'aws_secretsmanager_secret',
    'policy',
    'aws_secretsmanager_secret_policy',
    { secret_arn: 'arn' },
    'SECRET_ARN',
  ),
  setting('aws_api_gateway_rest_api', 'policy', 'aws_api_gateway_rest_api_policy', { rest_api_id: 'id' }, 'API_ID', {
    waiters: /^aws_api_gateway_deployment$/,
  }),
  setting(
    'aws_opensearch_domain',
    'access_policies',
    'aws_opensearch_domain_policy',
    { domain_name: 'domain_name' },
    'esd-policy-DOMAIN_NAME',
    { caveat: 'Setting the policy is slow.' },
  ),
  elements(
    'aws_autoscaling_group',
    'target_group_arns',
    'aws_autoscaling_attachment',
    { autoscaling_group_name: 'id' },
    'lb_target_group_arn',
    { ownerMustIgnore: true },
  ),
  elements(
    'aws_autoscaling_group',
    'load_balancers',
    'aws_autoscaling_attachment',
    { autoscaling_group_name: 'id' },
    'elb',
    { ownerMustIgnore: true },
  ),
  elements('aws_elb', 'instances', 'aws_elb_attachment', { elb: 'id' }, 'instance'),
  {
    owner: 'aws_route53_zone',
    inline: ['vpc'],
    standalone: 'aws_route53_zone_association',
    shape: 'blocks',
    back: { zone_id: 'zone_id' },
    ownerMustIgnore: true,
    keepsOneInline: true,
    importId: 'ZONE_ID:VPC_ID',
    caveat: 'One `vpc` block stays, or the zone would be public.',
  },
  elements(
    'aws_rds_cluster',
    'iam_roles',
    'aws_rds_cluster_role_association',
    { db_cluster_identifier: 'id' },
    'role_arn',
    {
      importId: 'CLUSTER_ID,ROLE_ARN',
      caveat: 'Some engines need `feature_name` on the association, which the list did not have.',
    },
  ),
  {
    owner: 'aws_redshift_cluster',
    inline: ['iam_roles', 'default_iam_role_arn'],
    standalone: 'aws_redshift_cluster_iam_roles',
    shape: 'whole',
    back: { cluster_identifier: 'cluster_identifier' },
    renames: { iam_roles: 'iam_role_arns' },
    importId: 'CLUSTER_ID',
  },
];
