// The service is switched on: one resource enables the API that another's type belongs to.
import { PROJECT } from './google-sorts.js';
import { needed, same, types, waiter, type Condition, type Prerequisite } from './prerequisite.js';

/** Each API, and how the names of its types go on after `google_`. */
const GOOGLE_APIS: Readonly<Record<string, string>> = {
  accesscontextmanager: 'access_context_manager_',
  aiplatform: 'vertex_ai_|colab_',
  alloydb: 'alloydb_',
  apigateway: 'api_gateway_',
  apigee: 'apigee_',
  apikeys: 'apikeys_',
  appengine: 'app_engine_',
  artifactregistry: 'artifact_registry_|cloudfunctions2_',
  bigqueryconnection: 'bigquery_connection',
  bigquerydatatransfer: 'bigquery_data_transfer_',
  bigqueryreservation: 'bigquery_(reservation|capacity_commitment)',
  bigtableadmin: 'bigtable_',
  billingbudgets: 'billing_budget',
  binaryauthorization: 'binary_authorization_',
  certificatemanager: 'certificate_manager_',
  cloudasset: 'cloud_asset_',
  cloudbuild: 'cloudbuild|cloudfunctions2?_',
  clouddeploy: 'clouddeploy_',
  cloudfunctions: 'cloudfunctions2?_',
  cloudidentity: 'cloud_identity_',
  cloudkms: 'kms_',
  cloudscheduler: 'cloud_scheduler_',
  cloudtasks: 'cloud_tasks_',
  composer: 'composer_',
  compute: 'compute_',
  container: 'container_(cluster|node_pool)',
  containeranalysis: 'container_analysis_',
  datacatalog: 'data_catalog_',
  dataflow: 'dataflow_',
  dataform: 'dataform_',
  datafusion: 'data_fusion_',
  dataplex: 'dataplex_',
  dataproc: 'dataproc_(cluster|job|batch|autoscaling_policy|workflow_template)',
  datastream: 'datastream_',
  dialogflow: 'dialogflow_',
  discoveryengine: 'discovery_engine_',
  dlp: 'data_loss_prevention_',
  dns: 'dns_',
  documentai: 'document_ai_(?!warehouse)',
  essentialcontacts: 'essential_contacts_',
  eventarc: 'eventarc_',
  file: 'filestore_',
  firebase: 'firebase_(project|web_app|android_app|apple_app)',
  firebasehosting: 'firebase_hosting_',
  firebaserules: 'firebaserules_',
  firestore: 'firestore_',
  gkebackup: 'gke_backup_',
  gkehub: 'gke_hub_',
  healthcare: 'healthcare_',
  iam: 'iam_workload_identity_pool|project_iam_custom_role',
  iap: 'iap_',
  identitytoolkit: 'identity_platform_',
  memcache: 'memcache_',
  memorystore: 'memorystore_',
  networkconnectivity: 'network_connectivity_',
  networksecurity: 'network_security_',
  networkservices: 'network_services_',
  notebooks: 'notebooks_|workbench_',
  orgpolicy: 'org_policy_',
  osconfig: 'os_config_',
  privateca: 'privateca_',
  pubsub: 'pubsub_(topic|subscription|schema)',
  recaptchaenterprise: 'recaptcha_enterprise_',
  redis: 'redis_',
  run: 'cloud_run_|cloudfunctions2_',
  secretmanager: 'secret_manager_',
  servicedirectory: 'service_directory_',
  servicenetworking: 'service_networking_',
  sourcerepo: 'sourcerepo_',
  spanner: 'spanner_',
  sqladmin: 'sql_',
  storagetransfer: 'storage_transfer_',
  vpcaccess: 'vpc_access_',
  workflows: 'workflows_',
};

const GOOGLE_APIS_ON_BY_DEFAULT: Readonly<Record<string, string>> = {
  bigquery: 'bigquery_(dataset|table|routine|job)$',
  logging: 'logging_(metric|project_)',
  storage: 'storage_bucket$',
};

/** Types that hang on a parent of the same API. Whoever has the parent has the API too. */
const HAS_PARENT =
  '\\w+_iam_(member|binding|policy)|sql_(database|user|ssl_cert)|dns_record_set|kms_crypto_key|\\w+_secret_version|container_node_pool|spanner_database|compute_(subnetwork|router)';

/** Each API, and how the address of the service account that it makes goes on from its `@`. */
const GOOGLE_AGENTS: Readonly<Record<string, string>> = {
  cloudbuild: 'cloudbuild\\.|gcp-sa-cloudbuild',
  cloudscheduler: 'gcp-sa-cloudscheduler',
  compute: 'developer\\.|compute-system',
  container: 'container-engine-robot',
  pubsub: 'gcp-sa-pubsub',
  run: 'serverless-robot-prod',
};

const ENABLES_API = types('google_project_service');

const enables = (api: string): Condition => needed.is('service', new RegExp(`^${api}\\.googleapis\\.com$`));

function googleAgent([api, domain]: readonly [string, string]): Prerequisite {
  return {
    waiter: /^google_\w+_iam_(member|binding)$/,
    needs: ENABLES_API,
    where: [same(PROJECT, 'project'), enables(api), waiter.is('member|members', new RegExp(`@(${domain})`))],
    because: 'names a service account that Google makes only when the API is enabled',
    failsWith: 'Service account … does not exist',
  };
}

/** A network that comes from outside shows that Compute Engine is on. */
const HAS_NO_OUTER_NETWORK = waiter.isNot('network', /^«(var|data)\./);

function googleApi([api, names]: readonly [string, string]): Prerequisite {
  return {
    waiter: types(`google_(?!(${HAS_PARENT})$)(${names}).*`),
    needs: ENABLES_API,
    where: [same(PROJECT, 'project'), enables(api), ...(api === 'compute' ? [HAS_NO_OUTER_NETWORK] : [])],
    because: 'needs its API to be enabled',
    failsWith: 'Error 403: … API has not been used in project … before or it is disabled',
  };
}

/** Each resource provider that azurerm may leave unregistered, and how the names of its types go on after `azurerm_`. */
const AZURE_PROVIDERS: Readonly<Record<string, string>> = {
  AlertsManagement: 'monitor_(alert_|smart_detector)',
  ApiManagement: 'api_management',
  App: 'container_app',
  AppConfiguration: 'app_configuration',
  Batch: 'batch_',
  Cache: 'redis_',
  Cdn: 'cdn_(?!frontdoor_firewall_policy)',
  Chaos: 'chaos_studio_',
  CognitiveServices: 'cognitive_',
  Communication: '(email_)?communication_service',
  ContainerInstance: 'container_group',
  ContainerRegistry: 'container_registry',
  ContainerService: 'kubernetes_(cluster$|cluster_node_pool|fleet_)',
  Dashboard: 'dashboard_grafana',
  Databricks: 'databricks_',
  DataFactory: 'data_factory',
  DataProtection: 'data_protection_',
  DevCenter: 'dev_center',
  DocumentDB: 'cosmosdb_(?!postgresql)',
  EventGrid: 'eventgrid_',
  EventHub: 'eventhub',
  Fabric: 'fabric_',
  KubernetesConfiguration: 'kubernetes_(cluster_extension|flux_configuration)',
  LoadTestService: 'load_test',
  MachineLearningServices: 'machine_learning_',
  Monitor: 'monitor_workspace',
  NetApp: 'netapp_',
  Purview: 'purview_',
  Search: 'search_',
  ServiceBus: 'servicebus_',
  SignalRService: 'signalr_|web_pubsub',
  Synapse: 'synapse_',
};

const REGISTERS = types('azurerm_resource_provider_registration');

function azureProvider([namespace, names]: readonly [string, string]): Prerequisite {
  return {
    waiter: types(`azurerm_(${names}).*`),
    needs: REGISTERS,
    where: [needed.is('name', new RegExp(`^Microsoft\\.${namespace}$`))],
    because: 'needs its resource provider to be registered',
    failsWith: 'MissingSubscriptionRegistration',
  };
}

export const SERVICES: readonly Prerequisite[] = [
  ...Object.entries(GOOGLE_APIS).map(googleApi),
  ...Object.entries(GOOGLE_APIS_ON_BY_DEFAULT).map((entry) => ({
    ...googleApi(entry),
    isRare: 'Most new projects have this API enabled already.',
  })),
  ...Object.entries(GOOGLE_AGENTS).map(googleAgent),
  ...Object.entries(AZURE_PROVIDERS).map(azureProvider),
];
