/** A type that other resources point at by its name, and that must exist when they are created. */
export interface NamedType {
  /** The argument that names it. */
  readonly name: string;
  /** The places that take that name, as `TYPE.ARGUMENT`. */
  readonly usedIn: RegExp;
}

const named = (usedIn: RegExp, name = 'name'): NamedType => ({ name, usedIn });

export const NAMED_TYPES: ReadonlyMap<string, NamedType> = new Map(
  Object.entries({
    aws_s3_bucket: named(
      /^aws_s3_(bucket_\w+|object|access_point)\.(target_)?bucket$|^aws_(cloudtrail|config_delivery_channel)\.s3_bucket_name$|^aws_lambda_\w+\.s3_bucket$/,
      'bucket',
    ),
    aws_iam_role: named(/^aws_iam_(role_policy(_attachment)?|instance_profile)\.role$/),
    aws_iam_user: named(/^aws_iam_(user_\w+|access_key)\.user$/),
    aws_iam_group: named(/^aws_iam_group_\w+\.group$/),
    aws_iam_instance_profile: named(/^aws_(instance|launch_configuration)\.iam_instance_profile$/),
    aws_key_pair: named(/^aws_(instance|launch_configuration)\.key_name$/, 'key_name'),
    aws_lambda_function: named(/^aws_lambda_(?!function\.)\w+\.function_name$/, 'function_name'),
    aws_cloudwatch_log_group: named(/^aws_cloudwatch_log_\w+\.log_group_name$/),
    aws_cloudwatch_event_rule: named(/^aws_cloudwatch_event_target\.rule$/),
    aws_ecr_repository: named(/^aws_ecr_\w+\.repository$/),
    aws_ecs_cluster: named(/^aws_ecs_\w+\.cluster(_name)?$/),
    aws_eks_cluster: named(/^aws_eks_\w+\.cluster_name$/),
    aws_db_subnet_group: named(/^aws_\w+\.db_subnet_group_name$/),
    aws_db_parameter_group: named(/^aws_db_instance\.parameter_group_name$/),
    aws_elasticache_subnet_group: named(/^aws_elasticache_\w+\.subnet_group_name$/),
    azurerm_resource_group: named(/^azurerm_\w+\.resource_group_name$/),
    azurerm_virtual_network: named(/^azurerm_\w+\.virtual_network_name$/),
    azurerm_storage_account: named(/^azurerm_\w+\.storage_account_name$/),
    azurerm_network_security_group: named(/^azurerm_network_security_rule\.network_security_group_name$/),
    azurerm_route_table: named(/^azurerm_route\.route_table_name$/),
    google_storage_bucket: named(/^google_storage_\w+\.bucket$/),
    google_compute_network: named(/^google_(compute_\w+|container_cluster)\.network$/),
    google_pubsub_topic: named(/^google_pubsub_\w+\.topic$/),
    google_bigquery_dataset: named(/^google_bigquery_(?!dataset\.)\w+\.dataset_id$/, 'dataset_id'),
    google_sql_database_instance: named(/^google_sql_\w+\.instance$/),
    google_container_cluster: named(/^google_container_node_pool\.cluster$/),
  }),
);
