// The parent is set up, and the network is ready.
import {
  API_MANAGEMENT,
  APP,
  CLUSTER,
  DNS_ZONE,
  FACTORY,
  MACHINE,
  NETWORK,
  ORIGIN_GROUP,
  PROBE,
  STORAGE,
  SUBNET,
  SYNAPSE,
  VAULT,
  WORKSPACE,
} from './azure-sorts.js';
import { ifSet, NAME, needed, same, types, waiter, type Path, type Prerequisite } from './prerequisite.js';

const ACCOUNT: Path = 'storage_account_id|storage_account_name';
const ENDPOINT_TARGET: Path = 'private_service_connection.private_connection_resource_id';

const API_POLICY = types(
  'azurerm_api_management_(policy|policy_fragment|api_policy|api_operation_policy|product_policy)',
);
const SAME_SERVICE = same(API_MANAGEMENT, 'api_management_id|api_management_name');

export const AZURE_PARENTS: readonly Prerequisite[] = [
  {
    waiter: types('azurerm_(postgresql|mysql)_flexible_server'),
    needs: types('azurerm_private_dns_zone_virtual_network_link'),
    where: [
      same(DNS_ZONE, 'private_dns_zone_id', 'private_dns_zone_name|private_dns_zone_id'),
      ifSet(same(NETWORK, 'delegated_subnet_id > virtual_network_name', 'virtual_network_id')),
    ],
    because: 'needs its DNS zone to be linked to its network',
    failsWith: 'VnetNotLinkedToPrivateDnsZone',
  },
  {
    waiter: types('azurerm_mssql_managed_instance'),
    needs: types('azurerm_subnet_network_security_group_association', 'azurerm_subnet_route_table_association'),
    where: [same(SUBNET, 'subnet_id')],
    needsEach: true,
    because: 'needs a security group and a route table on its subnet',
    failsWith: 'VnetSubnetConflictWithIntendedPolicy',
  },
  {
    waiter: types('azurerm_active_directory_domain_service(_replica_set)?', 'azurerm_api_management'),
    needs: types('azurerm_subnet_network_security_group_association'),
    where: [same(SUBNET, '*.subnet_id', 'subnet_id')],
    because: 'needs a security group on its subnet',
  },
  {
    waiter: types('azurerm_kubernetes_cluster'),
    needs: types('azurerm_subnet_route_table_association'),
    where: [
      same(SUBNET, 'default_node_pool.vnet_subnet_id', 'subnet_id'),
      waiter.is('network_profile.outbound_type', /userDefinedRouting/),
    ],
    because: 'needs a route table on its subnet',
    failsWith: 'ExistingRouteTableNotAssociatedWithSubnet',
  },
  {
    waiter: types('azurerm_kubernetes_cluster'),
    needs: types('azurerm_subnet_nat_gateway_association'),
    where: [
      same(SUBNET, 'default_node_pool.vnet_subnet_id', 'subnet_id'),
      waiter.is('network_profile.outbound_type', /userAssignedNATGateway/),
    ],
    because: 'needs a NAT gateway on its subnet',
    failsWith: 'must have a NAT gateway associated',
  },
  {
    waiter: types('azurerm_virtual_network_peering'),
    needs: types('azurerm_virtual_network_gateway'),
    where: [
      same(NETWORK, 'remote_virtual_network_id', 'ip_configuration.subnet_id > virtual_network_name'),
      waiter.is('use_remote_gateways', /true/),
    ],
    because: 'uses the gateway of the other network',
    failsWith: 'RemoteVnetHasNoGateways',
  },
  {
    waiter: types('azurerm_(linux|windows)_virtual_machine_scale_set'),
    needs: types('azurerm_lb_rule'),
    where: [same(PROBE, 'health_probe_id', 'probe_id')],
    because: 'needs a rule that uses its health probe',
    failsWith: 'CannotUseInactiveHealthProbe',
  },
  {
    waiter: types('azurerm_cdn_frontdoor_rule'),
    needs: types('azurerm_cdn_frontdoor_origin'),
    where: [same(ORIGIN_GROUP, '*.cdn_frontdoor_origin_group_id', 'cdn_frontdoor_origin_group_id')],
    because: 'routes to an origin group, which needs its origin first',
  },
  {
    waiter: types('azurerm_cdn_frontdoor_route'),
    needs: types('azurerm_cdn_frontdoor_origin'),
    where: [same(ORIGIN_GROUP, 'cdn_frontdoor_origin_group_id')],
    because: 'needs an origin in its group',
    failsWith: 'at least one enabled origin is created under the origin group',
  },
  {
    waiter: types('azurerm_app_service_custom_hostname_binding', 'azurerm_container_app_custom_domain'),
    needs: types('azurerm_dns_txt_record'),
    where: [same(APP, 'app_service_name|container_app_id', 'record.value')],
    because: 'proves that the domain is yours by that record',
    failsWith: 'A TXT record pointing from asuid',
  },
  {
    waiter: types('azurerm_container_app_environment_managed_certificate'),
    needs: types('azurerm_container_app_custom_domain'),
    where: [same(NAME, 'subject_name', 'name')],
    because: 'needs its host name on an app',
    failsWith: 'RequireCustomHostnameInEnvironment',
  },
  {
    waiter: types('azurerm_storage_sync_server_endpoint'),
    needs: types('azurerm_storage_sync_cloud_endpoint'),
    where: [same(NAME, 'storage_sync_group_id')],
    because: 'needs the group’s cloud endpoint',
  },
  {
    waiter: types('azurerm_backup_protected_file_share'),
    needs: types('azurerm_backup_container_storage_account'),
    where: [same(STORAGE, 'source_storage_account_id', 'storage_account_id')],
    because: 'needs its storage account to be registered with the vault',
    failsWith: 'not found in protectable or protected fileshares',
    referTo: 'storage_account_id',
  },
  {
    waiter: types('azurerm_synapse_(role_assignment|managed_private_endpoint|linked_service)'),
    needs: types('azurerm_synapse_firewall_rule'),
    where: [same(SYNAPSE, 'synapse_workspace_id')],
    because: 'is written through the workspace’s own endpoint, which the firewall closes',
    failsWith: 'ClientIpAddressNotAuthorized',
  },
  {
    waiter: types('azurerm_kubernetes_flux_configuration'),
    needs: types('azurerm_kubernetes_cluster_extension'),
    where: [same(CLUSTER, 'cluster_id'), needed.is('extension_type', /flux/i)],
    because: 'is not applied until the Flux extension runs',
  },
  {
    waiter: types('azurerm_network_connection_monitor', 'azurerm_virtual_machine_packet_capture'),
    needs: types('azurerm_virtual_machine_extension'),
    where: [
      same(MACHINE, 'virtual_machine_id|endpoint.target_resource_id', 'virtual_machine_id'),
      needed.is('type', /NetworkWatcherAgent/),
    ],
    because: 'needs the Network Watcher agent on the machine',
    failsWith: 'NetworkWatcherVmExtensionNotInstalled',
  },
  {
    waiter: types('azurerm_sentinel_(alert_rule_\\w+|data_connector_\\w+|watchlist|automation_rule)'),
    needs: types('azurerm_sentinel_log_analytics_workspace_onboarding'),
    where: [same(WORKSPACE, 'log_analytics_workspace_id', 'workspace_id')],
    because: 'needs Sentinel on its workspace',
    failsWith: 'is not onboarded to Microsoft Sentinel',
    referTo: 'workspace_id',
  },
  {
    waiter: types('azurerm_data_factory_pipeline'),
    needs: types('azurerm_data_factory_(\\w*dataset\\w*|data_flow|linked_\\w+|pipeline)'),
    where: [
      same(NAME, { at: 'activities_json', spelt: /"referenceName"\s*:\s*"([^"]+)"/g }, 'name'),
      same(FACTORY, 'data_factory_id'),
    ],
    needsEach: true,
    because: 'names that in one of its activities',
    failsWith: 'The document creation or update failed because of invalid reference',
  },
  {
    waiter: API_POLICY,
    needs: types('azurerm_api_management_named_value'),
    where: [same(NAME, { at: 'xml_content|value', spelt: /\{\{([^{}]+)\}\}/g }, 'display_name'), SAME_SERVICE],
    because: 'uses that named value',
    failsWith: 'Cannot find a property',
  },
  {
    waiter: API_POLICY,
    needs: types('azurerm_api_management_policy_fragment'),
    where: [same(NAME, { at: 'xml_content|value', spelt: /fragment-id="([^"]+)"/g }, 'name'), SAME_SERVICE],
    because: 'includes that fragment',
    failsWith: "Policy fragment with id '…' could not be found",
  },
  {
    waiter: API_POLICY,
    needs: types('azurerm_api_management_backend'),
    where: [same(NAME, { at: 'xml_content|value', spelt: /backend-id="([^"]+)"/g }, 'name'), SAME_SERVICE],
    because: 'uses that backend',
    failsWith: "Backend with id '…' could not be found",
  },
  {
    waiter: types('azurerm_storage_(table|blob|account_static_website|data_lake_gen2_filesystem)'),
    needs: types('azurerm_private_endpoint'),
    where: [same(STORAGE, ACCOUNT, ENDPOINT_TARGET), waiter.is(`${ACCOUNT} > public_network_access_enabled`, /false/)],
    because: 'is written through the account’s own endpoint, which is closed to the public',
    failsWith: 'AuthorizationFailure',
  },
  {
    waiter: types('azurerm_key_vault_(secret|key|certificate)'),
    needs: types('azurerm_private_endpoint'),
    where: [
      same(VAULT, 'key_vault_id', ENDPOINT_TARGET),
      waiter.is('key_vault_id > public_network_access_enabled', /false/),
    ],
    because: 'is written through the vault’s own endpoint, which is closed to the public',
    failsWith: 'Public network access is disabled and request is not from a trusted service',
  },
];
