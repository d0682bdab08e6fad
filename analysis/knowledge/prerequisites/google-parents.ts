// The parent is set up, and the network is ready.
import { ALLOYDB, BUCKET, CA_POOL, NETWORK, PROJECT, VPN_GATEWAY } from './google-sorts.js';
import { NAME, needed, same, types, waiter, type Condition, type Path, type Prerequisite } from './prerequisite.js';

const sameNetwork = (at: Path): Condition => same(NETWORK, at, 'network');

export const GOOGLE_PARENTS: readonly Prerequisite[] = [
  {
    waiter: types('google_sql_database_instance'),
    needs: types('google_service_networking_connection'),
    where: [sameNetwork('settings.ip_configuration.private_network')],
    because: 'takes its private address from the range that this peers',
    failsWith: "the network doesn't have at least 1 private services connection",
  },
  {
    waiter: types('google_redis_instance'),
    needs: types('google_service_networking_connection'),
    where: [sameNetwork('authorized_network'), waiter.is('*.connect_mode', /PRIVATE_SERVICE_ACCESS/)],
    because: 'takes its private address from the range that this peers',
    failsWith: 'Google private service access is not enabled',
  },
  {
    waiter: types('google_alloydb_instance'),
    needs: types('google_service_networking_connection'),
    where: [sameNetwork('cluster > network_config.network')],
    because: 'takes its private address from the range that this peers',
    failsWith: 'NETWORK_NOT_PEERED',
  },
  {
    waiter: types(
      'google_(memcache_instance|cloudbuild_worker_pool|looker_instance|cloud_ids_endpoint|parallelstore_instance|apigee_organization|vertex_ai_(index_)?endpoint)',
    ),
    needs: types('google_service_networking_connection'),
    where: [sameNetwork('authorized_network|network_config.peered_network|consumer_network|network')],
    because: 'is refused until its network has private services access',
  },
  {
    waiter: types('google_memorystore_instance', 'google_redis_cluster'),
    needs: types('google_network_connectivity_service_connection_policy'),
    where: [
      sameNetwork('desired_auto_created_endpoints.network|desired_psc_auto_connections.network|psc_configs.network'),
      needed.is('service_class', /memorystore/),
    ],
    because: 'connects to its network through that policy',
    failsWith: 'No service connection policy is associated',
  },
  {
    waiter: types('google_compute_(global_)?forwarding_rule'),
    needs: types('google_compute_subnetwork'),
    where: [
      sameNetwork('network'),
      waiter.is('load_balancing_scheme', /_MANAGED$/),
      needed.is('purpose', /MANAGED_PROXY|HTTPS_LOAD_BALANCER/),
    ],
    because: 'needs a proxy-only subnet in its network',
    failsWith: 'An active proxy-only subnetwork is required',
  },
  {
    waiter: types('google_compute_vpn_tunnel'),
    needs: types('google_compute_forwarding_rule'),
    where: [same(VPN_GATEWAY, 'target_vpn_gateway', 'target')],
    needsEach: true,
    because: 'needs the gateway’s rules for ESP and UDP',
    failsWith: 'VPN gateway must be configured with an ESP forwarding rule',
  },
  {
    waiter: types('google_compute_shared_vpc_service_project'),
    needs: types('google_compute_shared_vpc_host_project'),
    where: [same(PROJECT, 'host_project', 'project')],
    because: 'needs its host project to be one',
    failsWith: 'is not a shared VPC host project',
    referTo: 'project',
  },
  {
    waiter: types('google_service_account_iam_(member|binding)'),
    needs: types('google_container_cluster'),
    where: [
      same(PROJECT, { at: 'member|members', spelt: /:([^:]+)\.svc\.id\.goog\[/g }, 'project'),
      waiter.is('member|members', /\.svc\.id\.goog\[/),
      needed.sets('workload_identity_config|enable_autopilot'),
    ],
    because: 'names the identity pool that the project’s first cluster brings',
    failsWith: 'Identity Pool does not exist',
  },
  {
    waiter: types('google_alloydb_(user|backup)'),
    needs: types('google_alloydb_instance'),
    where: [same(ALLOYDB, 'cluster|cluster_name', 'cluster'), needed.is('instance_type', /PRIMARY/)],
    because: 'is refused until the cluster has its primary instance',
  },
  {
    waiter: types('google_privateca_certificate'),
    needs: types('google_privateca_certificate_authority'),
    where: [same(CA_POOL, 'pool')],
    because: 'is signed by an authority of its pool',
    failsWith: 'There are no enabled CAs in the CaPool',
  },
  {
    waiter: types('google_firebase_(web_app|android_app|apple_app|hosting_site|database_instance|storage_bucket)'),
    needs: types('google_firebase_project'),
    where: [same(PROJECT, 'project')],
    because: 'is refused until the project has Firebase',
  },
  {
    waiter: types('google_firestore_(index|document|field|backup_schedule)'),
    needs: types('google_firestore_database'),
    where: [same(PROJECT, 'project'), waiter.lacks('database'), needed.is('name', /^\(default\)$/)],
    because: 'lives in the project’s default database',
  },
  {
    waiter: types('google_app_engine_(standard_app_version|flexible_app_version|firewall_rule|domain_mapping)'),
    needs: types('google_app_engine_application'),
    where: [same(PROJECT, 'project')],
    because: 'belongs to the project’s application',
  },
  {
    waiter: types('google_app_engine_(standard|flexible)_app_version'),
    needs: types('google_app_engine_(standard|flexible)_app_version'),
    where: [same(PROJECT, 'project'), waiter.isNot('service', /^default$|«/), needed.is('service', /^default$/)],
    because: 'cannot be the application’s first service',
    failsWith: "The first service (module) you upload to a new application must be the 'default' service",
  },
  {
    waiter: types('google_dialogflow_(intent|entity_type|fulfillment)'),
    needs: types('google_dialogflow_agent'),
    where: [same(PROJECT, 'project')],
    because: 'belongs to the project’s agent',
  },
  {
    waiter: types('google_cloudfunctions2?_function'),
    needs: types('google_storage_bucket_object'),
    where: [
      same(NAME, '*.storage_source.object|source_archive_object', 'name'),
      same(BUCKET, '*.storage_source.bucket|source_archive_bucket', 'bucket'),
    ],
    because: 'is built from that object',
    referTo: 'name',
  },
];
