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
  /** The types that may live in it, each with the place that says where. */
  readonly contents: readonly { readonly types: RegExp; readonly path: readonly string[] }[];
  /** Whether an object that leaves that place unset takes it from its provider. */
  readonly isProviderDefault?: boolean;
  readonly guard?: Guard;
  /** A sentence on what else follows from deleting it. */
  readonly aftermath?: string;
}

/** An Azure resource with child resources, which name no resource group of their own. */
const azureParent = (types: RegExp, children: RegExp, ...places: readonly string[]): ContainerType => ({
  types,
  name: ['name'],
  contents: places.map((place) => ({ types: children, path: [place] })),
});

/** A type may have several rows. The first one says whether it is deleted. */
export const CONTAINER_TYPES: readonly ContainerType[] = [
  {
    types: /^azurerm_resource_group$/,
    name: ['name'],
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
  // Diagnostic settings are not here: they may outlive their target.
  azureParent(/^azurerm_/, /^azurerm_role_assignment$/, 'scope'),
  {
    types: /^kubernetes_namespace(_v1)?$/,
    name: ['metadata', 'name'],
    contents: [
      { types: /^kubernetes_/, path: ['metadata', 'namespace'] },
      { types: /^kubernetes_manifest$/, path: ['manifest', 'metadata', 'namespace'] },
      { types: /^helm_release$/, path: ['namespace'] },
    ],
  },
  {
    types: /^google_project$/,
    name: ['project_id'],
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
];
