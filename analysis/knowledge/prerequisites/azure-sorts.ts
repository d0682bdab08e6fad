import { sort, type Sort } from './prerequisite.js';

export const API_MANAGEMENT: Sort = sort('azurerm_api_management', 'name');
export const APP: Sort = sort(
  'azurerm_(linux_|windows_)?(web|function)_app|azurerm_app_service|azurerm_container_app',
  'name',
);
export const CLUSTER: Sort = sort('azurerm_kubernetes_cluster');
export const CONFIGURATION_STORE: Sort = sort('azurerm_app_configuration');
export const DNS_ZONE: Sort = sort('azurerm_private_dns_zone', 'name');
export const FACTORY: Sort = sort('azurerm_data_factory');
export const IDENTITY: Sort = sort('azurerm_user_assigned_identity');
export const MACHINE: Sort = sort('azurerm_(linux_|windows_)?virtual_machine');
export const NETWORK: Sort = sort('azurerm_virtual_network', 'name');
export const ORIGIN_GROUP: Sort = sort('azurerm_cdn_frontdoor_origin_group');
export const PROBE: Sort = sort('azurerm_lb_probe');
export const STORAGE: Sort = sort('azurerm_storage_account', 'name');
export const SUBNET: Sort = sort('azurerm_subnet');
export const SYNAPSE: Sort = sort('azurerm_synapse_workspace');
export const VAULT: Sort = sort('azurerm_key_vault', 'name');
export const WORKSPACE: Sort = sort('azurerm_log_analytics_workspace');

/** What has an identity of its own, to which a role can be given. */
export const PRINCIPAL: Sort = sort(
  'azurerm_(api_management|storage_account|cognitive_account|kusto_cluster|eventhub_namespace|log_analytics_cluster|mssql_server|disk_encryption_set|eventgrid_(system_topic|topic|domain)|data_protection_backup_vault|data_share_account|signalr_service|web_pubsub)',
  'name',
);
