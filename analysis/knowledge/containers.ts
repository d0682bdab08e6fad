// Objects whose deletion takes along what lives in them.

/** A setting that decides whether the deletion happens. */
export interface Guard {
  readonly isOnProvider: boolean;
  readonly path: readonly string[];
  /** The value under which the container is deleted. Without a value, the provider refuses. */
  readonly deletes: string;
  /** The value under which the container is only dropped from the state. */
  readonly abandons?: string;
  readonly refusal: string;
}

export interface ContainerType {
  readonly types: RegExp;
  /** Where its name is written. */
  readonly name: readonly string[];
  /** Whether its name means the same under every configuration of the provider. */
  readonly isGlobal?: boolean;
  /** The argument that tells apart two of one name. Its contents have it too. */
  readonly uniqueIn?: string;
  /** The inputs by which a module without source is probably told to create something in it. */
  readonly inputs?: RegExp;
  /** The types that may live in it, each with the place that says where. */
  readonly contents: readonly { readonly types: RegExp; readonly path: readonly string[] }[];
  /** Whether an object that leaves that place unset takes it from its provider. */
  readonly isProviderDefault?: boolean;
  readonly guard?: Guard;
  /** A sentence on what else follows from deleting it. */
  readonly aftermath?: string;
}

/** A parent, the argument that has its name, its children, and the arguments in which they name it. */
const parent = (types: RegExp, name: string, children: RegExp, ...places: readonly string[]): ContainerType => ({
  types,
  name: [name],
  contents: places.map((place) => ({ types: children, path: [place] })),
});

const azureParent = (types: RegExp, children: RegExp, ...places: readonly string[]): ContainerType => ({
  ...parent(types, 'name', children, ...places),
  uniqueIn: 'resource_group_name',
});

const googleParent: typeof parent = (...row) => ({ ...parent(...row), uniqueIn: 'project' });

const deletionProtection = (refusal: string): Guard => ({
  isOnProvider: false,
  path: ['deletion_protection'],
  deletes: 'false',
  refusal,
});

const AWS: readonly ContainerType[] = [
  {
    ...parent(/^aws_s3_bucket$/, 'bucket', /^aws_s3_(bucket_\w+|object)$/, 'bucket'),
    isGlobal: true,
    aftermath: 'Without `force_destroy`, S3 refuses instead if the bucket holds objects: "BucketNotEmpty".',
  },
  {
    ...parent(/^aws_iam_role$/, 'name', /^aws_iam_role_policy(_attachment)?$/, 'role'),
    aftermath: 'Without `force_detach_policies`, IAM may refuse instead: "DeleteConflict".',
  },
  parent(/^aws_ecr_repository$/, 'name', /^aws_ecr_(lifecycle|repository)_policy$/, 'repository'),
  parent(
    /^aws_lambda_function$/,
    'function_name',
    /^aws_lambda_(permission|alias|function_event_invoke_config|provisioned_concurrency_config)$/,
    'function_name',
  ),
  parent(
    /^aws_cloudwatch_log_group$/,
    'name',
    /^aws_cloudwatch_log_(stream|metric_filter|subscription_filter)$/,
    'log_group_name',
  ),
  parent(
    /^aws_autoscaling_group$/,
    'name',
    /^aws_autoscaling_(policy|schedule|lifecycle_hook)$/,
    'autoscaling_group_name',
  ),
];

const GOOGLE: readonly ContainerType[] = [
  {
    ...googleParent(/^google_sql_database_instance$/, 'name', /^google_sql_(database|user|ssl_cert)$/, 'instance'),
    guard: deletionProtection('failed to delete instance because deletion_protection is set to true'),
  },
  {
    ...googleParent(/^google_container_cluster$/, 'name', /^google_container_node_pool$/, 'cluster'),
    guard: deletionProtection('Cannot destroy cluster because deletion_protection is set to true'),
  },
  {
    ...googleParent(
      /^google_iam_workload_identity_pool$/,
      'workload_identity_pool_id',
      /^google_iam_workload_identity_pool_provider$/,
      'workload_identity_pool_id',
    ),
    aftermath: 'The id of a deleted pool cannot be used again for about 30 days, so creating the new one fails.',
  },
  {
    ...googleParent(
      /^google_bigquery_dataset$/,
      'dataset_id',
      /^google_bigquery_(table|dataset_iam_\w+)$/,
      'dataset_id',
    ),
    aftermath: 'Without `delete_contents_on_destroy`, the apply fails instead if the dataset holds tables.',
  },
  {
    ...parent(
      /^google_storage_bucket$/,
      'name',
      /^google_storage_(bucket_(iam_\w+|object|acl)|notification)$/,
      'bucket',
    ),
    isGlobal: true,
    aftermath: 'Without `force_destroy`, the apply fails instead if the bucket holds objects.',
  },
  googleParent(/^google_pubsub_topic$/, 'name', /^google_pubsub_topic_iam_/, 'topic'),
  googleParent(/^google_pubsub_subscription$/, 'name', /^google_pubsub_subscription_iam_/, 'subscription'),
  googleParent(/^google_secret_manager_secret$/, 'secret_id', /^google_secret_manager_secret_iam_/, 'secret_id'),
];

/** A type may have several rows. The first one says whether it is deleted. */
export const CONTAINER_TYPES: readonly ContainerType[] = [
  {
    types: /^azurerm_resource_group$/,
    name: ['name'],
    inputs: /resource_?group|(^|_)rg(_|$)/,
    contents: [
      { types: /^azurerm_/, path: ['resource_group_name'] },
      { types: /^azurerm_/, path: ['resource_group_id'] },
    ],
    guard: {
      isOnProvider: true,
      path: ['features', 'resource_group', 'prevent_deletion_if_contains_resources'],
      deletes: 'false',
      refusal: 'the Resource Group still contains Resources',
    },
  },
  azureParent(
    /^azurerm_storage_account$/,
    /^azurerm_storage_(container|share|queue|table|blob|management_policy)$/,
    'storage_account_id',
    'storage_account_name',
  ),
  {
    ...azureParent(/^azurerm_key_vault$/, /^azurerm_key_vault_(secret|key|certificate|access_policy)$/, 'key_vault_id'),
    aftermath: 'A vault that is not purged, as under purge protection, can be recovered with its secrets.',
  },
  azureParent(
    /^azurerm_(mssql|postgresql_flexible)_server$/,
    /^azurerm_(mssql|postgresql_flexible_server)_(database|firewall_rule)$/,
    'server_id',
  ),
  azureParent(/^azurerm_kubernetes_cluster$/, /^azurerm_kubernetes_cluster_node_pool$/, 'kubernetes_cluster_id'),
  azureParent(/^azurerm_servicebus_namespace$/, /^azurerm_servicebus_(queue|topic)$/, 'namespace_id'),
  azureParent(/^azurerm_lb$/, /^azurerm_lb_(rule|probe|backend_address_pool|outbound_rule)$/, 'loadbalancer_id'),
  {
    ...azureParent(/^azurerm_virtual_network$/, /^azurerm_(subnet|virtual_network_peering)$/, 'virtual_network_name'),
    aftermath: 'Azure refuses instead while anything uses one of its subnets: "InUseSubnetCannotBeDeleted".',
  },
  azureParent(/^azurerm_subnet$/, /^azurerm_subnet_\w+_association$/, 'subnet_id'),
  azureParent(/^azurerm_network_security_group$/, /^azurerm_network_security_rule$/, 'network_security_group_name'),
  azureParent(/^azurerm_route_table$/, /^azurerm_route$/, 'route_table_name'),
  azureParent(/^azurerm_dns_zone$/, /^azurerm_dns_\w+_record$/, 'zone_name'),
  azureParent(/^azurerm_private_dns_zone$/, /^azurerm_private_dns_\w+_record$/, 'zone_name'),
  azureParent(/^azurerm_cosmosdb_account$/, /^azurerm_cosmosdb_(sql|mongo|gremlin|table)/, 'account_name'),
  azureParent(/^azurerm_api_management$/, /^azurerm_api_management_/, 'api_management_name'),
  azureParent(/^azurerm_mysql_flexible_server$/, /^azurerm_mysql_flexible_/, 'server_name'),
  // Diagnostic settings are not here: they may outlive their target.
  azureParent(/^azurerm_/, /^azurerm_role_assignment$/, 'scope'),
  {
    types: /^kubernetes_namespace(_v1)?$/,
    name: ['metadata', 'name'],
    inputs: /namespace/,
    contents: [
      { types: /^kubernetes_/, path: ['metadata', 'namespace'] },
      { types: /^kubernetes_manifest$/, path: ['manifest', 'metadata', 'namespace'] },
      { types: /^helm_release$/, path: ['namespace'] },
    ],
  },
  {
    types: /^google_project$/,
    name: ['project_id'],
    inputs: /(^|_)project(_id)?$/,
    isGlobal: true,
    contents: [{ types: /^google_/, path: ['project'] }],
    isProviderDefault: true,
    guard: {
      isOnProvider: false,
      path: ['deletion_policy'],
      deletes: 'DELETE',
      abandons: 'ABANDON',
      refusal: 'Cannot destroy project as deletion_policy is set to PREVENT',
    },
    aftermath: 'The id of a deleted project cannot be used again.',
  },
  ...GOOGLE,
  ...AWS,
];
