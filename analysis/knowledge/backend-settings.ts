// The settings that each backend has, in Terraform, in OpenTofu, in their earlier releases and in Terragrunt's `remote_state`.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const REMOTE = words('hostname organization token workspaces');

export const BACKEND_SETTINGS: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries({
    local: words('path workspace_dir'),
    s3: words(`
      bucket key region workspace_key_prefix endpoint endpoints dynamodb_endpoint iam_endpoint sts_endpoint sts_region
      access_key secret_key token profile shared_config_files shared_credentials_file shared_credentials_files
      allowed_account_ids forbidden_account_ids assume_role assume_role_with_web_identity role_arn session_name external_id
      assume_role_duration_seconds assume_role_policy assume_role_policy_arns assume_role_tags assume_role_transitive_tag_keys
      ec2_metadata_service_endpoint ec2_metadata_service_endpoint_mode encrypt acl kms_key_id sse_customer_key
      dynamodb_table lock_table use_lockfile state_tags lock_tags retry_mode max_retries force_path_style use_path_style
      skip_credentials_validation skip_requesting_account_id skip_metadata_api_check skip_region_validation skip_s3_checksum
      skip_get_ec2_platforms custom_ca_bundle http_proxy https_proxy no_proxy insecure use_fips_endpoint
      use_dualstack_endpoint use_legacy_workflow
      s3_bucket_tags dynamodb_table_tags accesslogging_bucket_tags accesslogging_bucket_name accesslogging_target_prefix
      accesslogging_target_object_partition_date_source bucket_sse_algorithm bucket_sse_kms_key_id disable_bucket_update
      disable_aws_client_checksums enable_lock_table_ssencryption skip_bucket_versioning skip_bucket_ssencryption
      skip_bucket_accesslogging skip_bucket_root_access skip_bucket_enforced_tls skip_bucket_public_access_blocking
      skip_accesslogging_bucket_acl skip_accesslogging_bucket_enforced_tls skip_accesslogging_bucket_public_access_blocking
      skip_accesslogging_bucket_ssencryption
    `),
    gcs: words(`
      bucket prefix credentials access_token impersonate_service_account impersonate_service_account_delegates
      encryption_key kms_encryption_key storage_custom_endpoint universe_domain
      project region location gcs_bucket_labels skip_bucket_versioning skip_bucket_creation enable_bucket_policy_only
    `),
    azurerm: words(`
      storage_account_name container_name key environment resource_group_name subscription_id tenant_id endpoint
      lookup_blob_endpoint metadata_host snapshot timeout_seconds access_key sas_token client_id client_id_file_path
      client_certificate client_certificate_path client_certificate_password client_secret client_secret_file_path
      use_oidc ado_pipeline_service_connection_id oidc_request_token oidc_request_url oidc_token oidc_token_file_path
      use_msi msi_endpoint use_cli use_aks_workload_identity use_azuread_auth use_microsoft_graph
    `),
    remote: REMOTE,
    cloud: REMOTE,
    consul: words('path address scheme datacenter access_token http_auth gzip lock ca_file cert_file key_file'),
    http: words(`
      address update_method lock_address unlock_address lock_method unlock_method username password headers
      skip_cert_verification retry_max retry_wait_min retry_wait_max client_ca_certificate_pem client_certificate_pem
      client_private_key_pem
    `),
    kubernetes: words(`
      secret_suffix namespace labels host in_cluster_config load_config_file username password insecure client_certificate
      client_key cluster_ca_certificate config_path config_paths config_context config_context_auth_info
      config_context_cluster token proxy_url exec
    `),
    pg: words(
      'conn_str schema_name table_name index_name skip_schema_creation skip_table_creation skip_index_creation',
    ),
    oss: words(`
      bucket prefix key region endpoint sts_endpoint tablestore_endpoint tablestore_instance_name tablestore_table
      access_key secret_key security_token ecs_role_name shared_credentials_file profile encrypt acl assume_role
      assume_role_role_arn assume_role_session_name assume_role_policy assume_role_session_expiration
    `),
    cos: words(`
      bucket prefix key region endpoint domain secret_id secret_key security_token shared_credentials_dir profile
      cam_role_name assume_role encrypt acl accelerate
    `),
    oci: words(`
      namespace bucket key region workspace_key_prefix auth config_file_profile tenancy_ocid user_ocid fingerprint
      private_key private_key_path private_key_password kms_key_id sse_customer_key sse_customer_key_sha256
      sse_customer_algorithm
    `),
  }),
);
