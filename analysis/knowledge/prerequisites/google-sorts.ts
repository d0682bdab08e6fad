import { sort, type Sort } from './prerequisite.js';

export const ACCOUNT: Sort = sort('google_service_account', 'account_id');
export const ALLOYDB: Sort = sort('google_alloydb_cluster', 'cluster_id');
export const BUCKET: Sort = sort('google_storage_bucket', 'name');
export const CA_POOL: Sort = sort('google_privateca_ca_pool', 'name');
export const KEY: Sort = sort('google_kms_crypto_key', 'name');
export const NETWORK: Sort = sort('google_compute_network', 'name');
export const PROJECT: Sort = { ...sort('google_project', 'project_id'), providerSetting: 'project' };
export const SECRET: Sort = sort('google_secret_manager_secret', 'secret_id');
export const TOPIC: Sort = sort('google_pubsub_topic', 'name');
export const VPN_GATEWAY: Sort = sort('google_compute_vpn_gateway', 'name');
