import type { Declaration } from '../../../parser/index.js';

/** For common types, the attributes that the data source has and the resource lacks. All others are shared. */
const ONLY_ON_DATA_SOURCE = new Map(
  Object.entries({
    aws_vpc: 'cidr_block_associations default state',
    aws_subnet: 'available_ip_address_count default_for_az state',
    aws_iam_role: 'role_last_used',
    aws_iam_policy: 'path_prefix',
    aws_iam_user: 'user_id user_name',
    aws_lambda_function: 'qualifier',
    aws_ecs_cluster: 'cluster_name pending_tasks_count registered_container_instances_count running_tasks_count status',
    aws_ecr_repository: 'most_recent_image_tags',
    aws_route53_zone:
      'caller_reference linked_service_description linked_service_principal private_zone resource_record_set_count vpc_id',
    aws_route_table: 'associations gateway_id route_table_id routes subnet_id',
    aws_secretsmanager_secret: 'created_date last_changed_date',
    aws_ssm_parameter: 'with_decryption',
    aws_cloudwatch_log_group: 'creation_time',
    aws_instance: 'get_user_data instance_id instance_tags launch_time network_interface_id',
    aws_internet_gateway: 'attachments internet_gateway_id',
    azurerm_virtual_network: 'subnets vnet_peerings vnet_peerings_addresses',
    azurerm_subnet: 'address_prefix network_security_group_id route_table_id',
    azurerm_kubernetes_cluster: 'agent_pool_profile api_server_authorized_ip_ranges',
    google_compute_network: 'subnetworks_self_links',
  }).map(([type, names]) => [type, names.split(' ')]),
);

const ALL_SHARED =
  /^(aws_(security_group|s3_bucket|sqs_queue|sns_topic|eks_cluster|lb|lb_target_group|dynamodb_table|kms_alias)|azurerm_(resource_group|key_vault|storage_account|public_ip|user_assigned_identity)|google_(compute_subnetwork|storage_bucket|service_account|container_cluster|pubsub_topic))$/;

/** Whether the resource has an attribute that was read from its data source, with the same value. */
export function resourceHas({ type, block }: Declaration, attribute: string): boolean {
  // A file's data source has its content in every form; the resource only in the form that it was given.
  if (type.startsWith('local_'))
    return block.attributes.has(attribute) || /^(id|content_(md5|sha\d+|base64sha\d+))$/.test(attribute);
  const missing = ONLY_ON_DATA_SOURCE.get(type);
  if (missing) return !missing.includes(attribute);
  return ALL_SHARED.test(type) || block.attributes.has(attribute) || /^(id|arn|self_link)$/.test(attribute);
}
