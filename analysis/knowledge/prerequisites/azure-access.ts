// Access is granted: a resource reads or writes a target, and another grants that to its identity or to Terraform’s.
import { CONFIGURATION_STORE, IDENTITY, PRINCIPAL, STORAGE, VAULT } from './azure-sorts.js';
import {
  ifSet,
  needed,
  same,
  sort,
  types,
  waiter,
  type Condition,
  type Path,
  type Prerequisite,
} from './prerequisite.js';

const GRANT = types('azurerm_key_vault_access_policy', 'azurerm_role_assignment');
const ROLE: Path = 'role_definition_name|role_definition_id';

/** How the identity that runs Terraform is written. */
const DEPLOYER = /_client_config\b|deployer|terraform/i;

const OPENS_VAULT = needed.says(`key_vault_id|${ROLE}`, /key_vault|Key Vault|\bkv|vault/i);

const ENDPOINT = sort('azurerm_(servicebus_(queue|topic)|eventhub|storage_account)');
const ENDPOINTS: Path =
  'service_bus_queue_endpoint_id|service_bus_topic_endpoint_id|eventhub_endpoint_id|service_bus_queue_id|service_bus_topic_id|eventhub_id|*.storage_account_id';
const BACKED_UP = sort('azurerm_(storage_account|managed_disk|\\w+_server|kubernetes_cluster)');

const sameIdentity = (at: Path): Condition => same(IDENTITY, at, 'principal_id|object_id');
const samePrincipal = (at: Path): Condition => same(PRINCIPAL, at, 'principal_id|object_id');

export const AZURE_ACCESS: readonly Prerequisite[] = [
  {
    waiter: types('azurerm_key_vault_(secret|key|certificate|certificate_issuer|certificate_contacts)'),
    needs: types('azurerm_key_vault_access_policy'),
    where: [
      same(VAULT, 'key_vault_id'),
      needed.says('object_id', DEPLOYER),
      waiter.lacks('key_vault_id > access_policy'),
    ],
    because: 'is written with Terraform’s own identity, which has no access to a new vault',
    failsWith: 'does not have … permission on key vault',
  },
  {
    waiter: types('azurerm_key_vault_secret'),
    needs: types('azurerm_role_assignment'),
    where: [
      same(VAULT, 'key_vault_id', 'scope'),
      needed.says('principal_id', DEPLOYER),
      needed.says(ROLE, /Key Vault (Administrator|Secrets Officer)/),
    ],
    because: 'is written with Terraform’s own identity, which has no access to a new vault',
    failsWith: 'ForbiddenByRbac',
  },
  {
    waiter: types('azurerm_key_vault_key'),
    needs: types('azurerm_role_assignment'),
    where: [
      same(VAULT, 'key_vault_id', 'scope'),
      needed.says('principal_id', DEPLOYER),
      needed.says(ROLE, /Key Vault (Administrator|Crypto Officer)/),
    ],
    because: 'is written with Terraform’s own identity, which has no access to a new vault',
    failsWith: 'ForbiddenByRbac',
  },
  {
    waiter: types('azurerm_key_vault_certificate'),
    needs: types('azurerm_role_assignment'),
    where: [
      same(VAULT, 'key_vault_id', 'scope'),
      needed.says('principal_id', DEPLOYER),
      needed.says(ROLE, /Key Vault (Administrator|Certificates Officer)/),
    ],
    because: 'is written with Terraform’s own identity, which has no access to a new vault',
    failsWith: 'ForbiddenByRbac',
  },
  {
    waiter: types('azurerm_app_configuration_(key|feature)'),
    needs: types('azurerm_role_assignment'),
    where: [
      ifSet(same(CONFIGURATION_STORE, 'configuration_store_id', 'scope')),
      needed.says('principal_id', DEPLOYER),
      needed.says(ROLE, /App Configuration Data Owner/),
    ],
    because: 'is written with Terraform’s own identity, which needs that role',
    isRare: 'The provider waits 45 minutes for that, which is nearly always enough.',
  },
  {
    waiter: types('azurerm_storage_data_lake_gen2_(filesystem|path)'),
    needs: types('azurerm_role_assignment'),
    where: [
      same(STORAGE, 'storage_account_id', 'scope'),
      waiter.is('provider > storage_use_azuread', /true/),
      needed.says('principal_id', DEPLOYER),
      needed.says(ROLE, /Storage Blob Data (Owner|Contributor)/),
    ],
    because: 'is written with Terraform’s own identity, which needs that role',
    failsWith: 'AuthorizationPermissionMismatch',
  },
  {
    waiter: types('azurerm_application_gateway'),
    needs: GRANT,
    where: [sameIdentity('identity.identity_ids'), waiter.sets('ssl_certificate.key_vault_secret_id'), OPENS_VAULT],
    because: 'fetches its certificate from the vault with its identity',
    failsWith: 'ApplicationGatewayKeyVaultSecretAccessDenied',
  },
  {
    waiter: types('azurerm_container_app', 'azurerm_container_app_job'),
    needs: types('azurerm_role_assignment'),
    where: [sameIdentity('registry.identity'), needed.says(ROLE, /acrpull/i)],
    because: 'pulls its image with its identity',
    failsWith: 'unable to pull image using Managed identity',
  },
  {
    waiter: types('azurerm_container_app', 'azurerm_container_app_job'),
    needs: GRANT,
    where: [sameIdentity('secret.identity'), OPENS_VAULT],
    because: 'fetches its secrets from the vault with its identity',
    failsWith: 'Unable to get value using Managed identity',
  },
  {
    waiter: types('azurerm_container_group'),
    needs: types('azurerm_role_assignment'),
    where: [sameIdentity('image_registry_credential.user_assigned_identity_id'), needed.says(ROLE, /acrpull/i)],
    because: 'pulls its image with its identity',
    failsWith: 'InaccessibleImage',
  },
  {
    waiter: types('azurerm_linux_(web|function)_app'),
    needs: types('azurerm_role_assignment'),
    where: [sameIdentity('site_config.container_registry_managed_identity_client_id'), needed.says(ROLE, /acrpull/i)],
    because: 'pulls its image with its identity',
    isRare: 'The apply itself succeeds, and the app is down until it is restarted.',
  },
  {
    waiter: types('azurerm_kubernetes_cluster'),
    needs: types('azurerm_role_assignment'),
    where: [sameIdentity('identity.identity_ids'), needed.says(ROLE, /Private DNS Zone Contributor/)],
    needsEach: true,
    because: 'checks that its identity may write to its DNS zone',
    failsWith: 'must be given permission to read and write',
  },
  {
    waiter: types('azurerm_kubernetes_cluster'),
    needs: types('azurerm_role_assignment'),
    where: [
      sameIdentity('identity.identity_ids'),
      waiter.sets('kubelet_identity'),
      needed.says(ROLE, /Managed Identity Operator/),
    ],
    because: 'checks that its identity may assign the kubelet’s',
    failsWith: 'CustomKubeletIdentityMissingPermissionError',
  },
  {
    waiter: types('azurerm_kubernetes_cluster'),
    needs: types('azurerm_role_assignment'),
    where: [sameIdentity('identity.identity_ids'), needed.says(ROLE, /Network Contributor/)],
    because: 'manages its network with its identity',
    needsEach: true,
    isRare: 'It is refused only where its subnet has a route table of its own.',
  },
  {
    waiter: types(
      'azurerm_(storage_account|cosmosdb_account|(postgresql|mysql)_flexible_server|mssql_server|container_registry|disk_encryption_set|app_configuration|servicebus_namespace|cognitive_account|machine_learning_workspace)',
    ),
    needs: GRANT,
    where: [
      sameIdentity('identity.identity_ids'),
      waiter.sets(
        '*.key_vault_key_id|encryption.key_vault_key_identifier|encryption.key_id|transparent_data_encryption_key_vault_key_id',
      ),
      OPENS_VAULT,
    ],
    because: 'is refused unless its identity may use its encryption key',
  },
  {
    waiter: types(
      'azurerm_(storage_account|cognitive_account|kusto_cluster|eventhub_namespace|log_analytics_cluster)_customer_managed_key',
      'azurerm_mssql_server_transparent_data_encryption',
    ),
    needs: GRANT,
    where: [
      samePrincipal(
        'storage_account_id|cognitive_account_id|cluster_id|eventhub_namespace_id|log_analytics_cluster_id|server_id',
      ),
      waiter.lacks('user_assigned_identity_id|identity_client_id'),
      OPENS_VAULT,
    ],
    because: 'is refused unless its parent’s identity may use the key',
  },
  {
    waiter: types(
      'azurerm_managed_disk',
      'azurerm_(linux|windows)_virtual_machine(_scale_set)?',
      'azurerm_kubernetes_cluster',
    ),
    needs: GRANT,
    where: [samePrincipal('*.disk_encryption_set_id'), OPENS_VAULT],
    because: 'needs its disk encryption set to reach the key',
    failsWith: 'KeyVaultAccessForbidden',
  },
  {
    waiter: types('azurerm_api_management_(named_value|certificate|custom_domain)'),
    needs: GRANT,
    where: [
      samePrincipal('api_management_name|api_management_id'),
      waiter.sets('value_from_key_vault|key_vault_secret_id|*.key_vault_certificate_id'),
      waiter.lacks('*.identity_client_id|key_vault_identity_client_id'),
      OPENS_VAULT,
    ],
    because: 'fetches its secret from the vault with the service’s identity',
    failsWith: 'Failed to access KeyVault Secret',
  },
  {
    waiter: types('azurerm_(signalr_service|web_pubsub)_custom_certificate'),
    needs: GRANT,
    where: [samePrincipal('signalr_service_id|web_pubsub_id'), OPENS_VAULT],
    because: 'is refused unless the service’s identity may read the certificate',
  },
  {
    waiter: types('azurerm_eventgrid_event_subscription', 'azurerm_eventgrid_system_topic_event_subscription'),
    needs: types('azurerm_role_assignment'),
    where: [
      samePrincipal('scope|system_topic'),
      waiter.sets('delivery_identity|dead_letter_identity'),
      ifSet(same(ENDPOINT, ENDPOINTS, 'scope')),
    ],
    because: 'checks that the topic’s identity may write to the endpoint',
    failsWith: 'Managed Identity Authorization Error',
  },
  {
    waiter: types('azurerm_mssql_server_(extended|microsoft_support)_auditing_policy'),
    needs: types('azurerm_role_assignment'),
    where: [
      samePrincipal('server_id'),
      waiter.lacks('storage_account_access_key'),
      needed.says(ROLE, /Storage Blob Data/),
    ],
    because: 'writes to the storage account with the server’s identity',
    failsWith: 'BlobAuditingInsufficientStorageAccountPermissions',
  },
  {
    waiter: types('azurerm_mssql_database_extended_auditing_policy'),
    needs: types('azurerm_role_assignment'),
    where: [
      samePrincipal('database_id > server_id'),
      waiter.sets('storage_endpoint|blob_storage_endpoint'),
      waiter.lacks('storage_account_access_key'),
      needed.says(ROLE, /Storage Blob Data/),
    ],
    because: 'writes to the storage account with the server’s identity',
    failsWith: 'BlobAuditingInsufficientStorageAccountPermissions',
  },
  {
    waiter: types('azurerm_data_protection_backup_instance_\\w+'),
    needs: types('azurerm_role_assignment'),
    where: [
      samePrincipal('vault_id|data_protection_backup_vault_id'),
      same(BACKED_UP, 'storage_account_id|disk_id|server_id|kubernetes_cluster_id', 'scope'),
    ],
    needsEach: true,
    because: 'checks that the vault’s identity may read what it backs up',
    failsWith: 'UserErrorMissingRequiredPermissions',
  },
  {
    waiter: types('azurerm_data_share_dataset_\\w+'),
    needs: types('azurerm_role_assignment'),
    where: [samePrincipal('share_id|data_share_id > account_id')],
    because: 'is refused unless the share account’s identity may read the data',
  },
];
