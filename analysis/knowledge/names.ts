// Arguments that name an object which must exist already, where `parents.ts` cannot tell that from the schema.

/** How an argument names objects of some types. A path is an argument after its blocks: `metadata.name`. */
export interface Naming {
  /** The path of the argument that gives such an object its name. */
  readonly name: string;
  /** Finds the name in longer text, as the group `name`. Other groups are arguments of the object. */
  readonly form?: RegExp;
  /** Where the name is unique: the object's paths, each with the user's. Without it, the two schemas tell. */
  readonly within?: Readonly<Record<string, string>>;
  /** What `kind` must be, beside the name. */
  readonly kind?: string;
  /** Completes "Nothing orders the two, so …", where the apply itself need not fail. */
  readonly effect?: string;
}

export interface NameRow extends Naming {
  readonly types: RegExp;
  /** The places that take the name, as `TYPE.PATH`. */
  readonly usedIn: RegExp;
}

/** What an unset argument comes to, for those that say where a name is unique. */
export const USUAL_AREAS: ReadonlyMap<string, string> = new Map([
  ['metadata.namespace', 'default'],
  ['event_bus_name', 'default'],
]);

/** Providers that reach the same objects, each with the one that it stands for. */
export const SAME_API: ReadonlyMap<string, string> = new Map([
  ['google-beta', 'google'],
  ['helm', 'kubernetes'],
  ['kubectl', 'kubernetes'],
]);

const ANYWHERE = {};
const IN_NAMESPACE = { 'metadata.namespace': 'metadata.namespace' };

const iamArn = (kind: string): RegExp => new RegExp(`^arn:[^:]+:iam::(?!aws:)[^:]+:${kind}/(.*/)?(?<name>[^/]+)$`, 'g');

const AWS: readonly NameRow[] = [
  {
    types: /^aws_s3_bucket$/,
    name: 'bucket',
    usedIn:
      /^aws_s3_bucket_logging\.target_bucket$|^aws_(a?lb|elb)\.access_logs\.bucket$|^aws_(cloudtrail|config_delivery_channel)\.s3_bucket_name$/,
    within: ANYWHERE,
  },
  { types: /^aws_s3_object$/, name: 'key', usedIn: /^aws_lambda_\w+\.s3_key$/, within: { bucket: 's3_bucket' } },
  {
    types: /^aws_key_pair$/,
    name: 'key_name',
    usedIn: /^aws_(instance|launch_configuration|spot_instance_request)\.key_name$/,
  },
  {
    types: /^aws_iam_policy$/,
    name: 'name',
    usedIn: /^aws_iam_\w+\.(policy_arns?|managed_policy_arns|permissions_boundary)$/,
    form: iamArn('policy'),
  },
  {
    // A role that is passed to a service is of the same account, whichever way the ARN gives that.
    types: /^aws_iam_role$/,
    name: 'name',
    usedIn:
      /^aws_(?!iam_|ecs_task_definition)\w+\.(role|service_role|((execution|iam|node|monitoring|service)_)?role_arn)$/,
    form: iamArn('role'),
  },
  {
    types: /^aws_rds_cluster_parameter_group$/,
    name: 'name',
    usedIn: /^aws_rds_cluster\.db_cluster_parameter_group_name$/,
  },
  {
    types: /^aws_api_gateway_method$/,
    name: 'http_method',
    usedIn: /^aws_api_gateway_(integration|method_response)\.http_method$/,
  },
];

/** A bare name, or one in a path such as `projects/shop/regions/us-east1/subnetworks/main`. */
export const GOOGLE_PATH =
  /^((https:\/\/.*\/)?projects\/(?<project>[^/]+)\/(global\/|regions\/(?<region>[^/]+)\/|zones\/(?<zone>[^/]+)\/|locations\/(?<location>[^/]+)\/)?\w+\/)?(?<name>[^/]+)$/g;

const GOOGLE_ROLE = /^google_\w+_iam_(member|binding)\.role$/;

const GOOGLE: readonly NameRow[] = [
  {
    types: /^google_project_iam_custom_role$/,
    name: 'role_id',
    usedIn: GOOGLE_ROLE,
    form: /^projects\/(?<project>[^/]+)\/roles\/(?<name>[^/]+)$/g,
  },
  {
    types: /^google_organization_iam_custom_role$/,
    name: 'role_id',
    usedIn: GOOGLE_ROLE,
    form: /^organizations\/(?<org_id>[^/]+)\/roles\/(?<name>[^/]+)$/g,
  },
  {
    types: /^google_logging_metric$/,
    name: 'name',
    usedIn: /^google_monitoring_alert_policy\.conditions\.\w+\.(filter|denominator_filter|query)$/,
    form: /logging\.googleapis\.com\/user\/(?<name>[^\s"'\\)|]+)/g,
  },
  {
    types: /^google_service_account$/,
    name: 'account_id',
    usedIn: /^google_\w+_iam_(member|binding)\.members?$|^google_[\w.]+\.service_account(_email|_id|_name|\.email)?$/,
    form: /^(serviceAccount:|projects\/[^/]+\/serviceAccounts\/)?(?<name>[^@:/]+)@(?<project>[^@]+)\.iam\.gserviceaccount\.com$/g,
  },
  {
    types: /^google_compute_network$/,
    name: 'name',
    usedIn:
      /^google_container_cluster\.network$|^google_(vpc_access_connector|service_networking_connection)\.network$/,
    form: GOOGLE_PATH,
  },
  {
    types: /^google_compute_subnetwork$/,
    name: 'name',
    usedIn: /^google_container_cluster\.subnetwork$/,
    form: GOOGLE_PATH,
  },
  { types: /^google_cloud_run_v2_service$/, name: 'name', usedIn: /^google_cloud_run_v2_service_iam_\w+\.name$/ },
  { types: /^google_cloud_run_v2_job$/, name: 'name', usedIn: /^google_cloud_run_v2_job_iam_\w+\.name$/ },
  {
    types: /^google_secret_manager_secret$/,
    name: 'secret_id',
    usedIn: /^google_cloud_run_v2_(service|job)\.[\w.]+\.(secret_key_ref|volumes\.secret)\.secret$/,
    form: GOOGLE_PATH,
  },
  {
    types: /^google_storage_bucket$/,
    name: 'name',
    usedIn: /^google_cloudfunctions_function\.source_archive_bucket$|^google_compute_backend_bucket\.bucket_name$/,
    within: ANYWHERE,
  },
  {
    types: /^google_storage_bucket_object$/,
    name: 'name',
    usedIn: /^google_cloudfunctions_function\.source_archive_object$/,
    within: { bucket: 'source_archive_bucket' },
  },
  {
    types: /^google_storage_bucket_object$/,
    name: 'name',
    usedIn: /^google_cloudfunctions2_function\.build_config\.source\.storage_source\.object$/,
    within: { bucket: 'bucket' },
  },
];

/** What a pod takes from its namespace. Its controller tries again, so the apply may only be slow. */
const forPods = (type: string, places: string): NameRow => ({
  types: new RegExp(`^kubernetes_${type}(_v1)?$`),
  name: 'metadata.name',
  usedIn: new RegExp(`^kubernetes_\\w+\\.spec\\.([\\w.]+\\.)?(${places})$`),
  within: IN_NAMESPACE,
  effect: 'its pods may be made first, and cannot start as they should until that exists',
});

/** A binding's `subject` is not here, since nothing checks that it exists. */
const KUBERNETES: readonly NameRow[] = [
  {
    types: /^kubernetes_namespace(_v1)?$/,
    name: 'metadata.name',
    usedIn:
      /^kubernetes_\w+\.(manifest\.)?metadata\.namespace$|^helm_release\.namespace$|^kubectl_manifest\.override_namespace$/,
    within: ANYWHERE,
  },
  forPods('service_account', 'service_account_name'),
  forPods('secret', '(secret_ref|secret_key_ref|image_pull_secrets)\\.name|volume\\.secret\\.secret_name'),
  forPods('config_map', '(config_map|config_map_ref|config_map_key_ref)\\.name'),
  forPods('persistent_volume_claim', 'persistent_volume_claim\\.claim_name'),
  {
    types: /^kubernetes_role(_v1)?$/,
    name: 'metadata.name',
    usedIn: /^kubernetes_role_binding(_v1)?\.role_ref\.name$/,
    within: IN_NAMESPACE,
    kind: 'Role',
    effect: 'the binding may come first, which is refused unless Terraform may bind any role',
  },
  {
    types: /^kubernetes_cluster_role(_v1)?$/,
    name: 'metadata.name',
    usedIn: /^kubernetes_(cluster_)?role_binding(_v1)?\.role_ref\.name$/,
    within: ANYWHERE,
    kind: 'ClusterRole',
    effect: 'the binding may come first, which is refused unless Terraform may bind any role',
  },
  {
    types: /^kubernetes_config_map(_v1)?$/,
    name: 'metadata.name',
    usedIn: /^kubernetes_config_map_v1_data\.metadata\.name$/,
    within: IN_NAMESPACE,
  },
  {
    types: /^kubernetes_secret(_v1)?$/,
    name: 'metadata.name',
    usedIn: /^kubernetes_secret_v1_data\.metadata\.name$|^kubernetes_(labels|annotations)\.metadata\.name$/,
    within: IN_NAMESPACE,
    kind: 'Secret',
  },
];

export const NAME_ROWS: readonly NameRow[] = [...AWS, ...GOOGLE, ...KUBERNETES];
