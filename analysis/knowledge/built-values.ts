import type { ProviderRelease } from '../../parser/index.js';

/**
 * Values that a cloud derives from names. `{argument}` is the resource's own argument, `{argument=text}` has a default,
 * and capitals are in `PLACEHOLDERS`.
 */
const arn = (service: string, rest: string): string => `arn:{PARTITION}:${service}:{REGION}:{ACCOUNT}:${rest}`;
const iam = (kind: string): Record<string, string> => ({ arn: `arn:{PARTITION}:iam::{ACCOUNT}:${kind}{path=/}{name}` });
const azure = (type: string): Record<string, string> => ({
  id: `/subscriptions/{SUBSCRIPTION}/resourceGroups/{resource_group_name}/providers/Microsoft.${type}/{name}`,
});
const WEB_APP = { ...azure('Web/sites'), default_hostname: '{name}.{WEB_APP_HOST}' };

const FUNCTION_ARN = arn('lambda', 'function:{function_name}');
const invocation = (target: string): string =>
  `arn:{PARTITION}:apigateway:{REGION}:lambda:path/2015-03-31/functions/${target}/invocations`;
const QUEUE_URL = 'https://sqs.{REGION}.{DNS_SUFFIX}/{ACCOUNT}/{name}';
const alsoId = (format: string): Record<string, string> => ({ arn: format, id: format });

export const BUILT_VALUES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  aws_iam_role: iam('role'),
  aws_iam_user: iam('user'),
  aws_iam_policy: iam('policy'),
  aws_s3_bucket: { arn: 'arn:{PARTITION}:s3:::{bucket}' },
  aws_lambda_function: { arn: FUNCTION_ARN, invoke_arn: invocation(FUNCTION_ARN) },
  aws_lambda_alias: { arn: '{FUNCTION}:{name}', invoke_arn: invocation('{FUNCTION}:{name}') },
  aws_cloudwatch_log_group: { arn: arn('logs', 'log-group:{name}') },
  aws_sqs_queue: { arn: arn('sqs', '{name}'), url: QUEUE_URL, id: QUEUE_URL },
  aws_sns_topic: alsoId(arn('sns', '{name}')),
  aws_sfn_state_machine: alsoId(arn('states', 'stateMachine:{name}')),
  aws_dynamodb_table: { arn: arn('dynamodb', 'table/{name}') },
  aws_cloudtrail: { arn: arn('cloudtrail', 'trail/{name}') },
  aws_codebuild_project: { arn: arn('codebuild', 'project/{name}') },
  aws_codepipeline: { arn: arn('codepipeline', '{name}') },
  aws_cloudwatch_event_rule: { arn: arn('events', 'rule/{BUS}{name}') },
  aws_ecs_cluster: { arn: arn('ecs', 'cluster/{name}') },
  aws_ecr_repository: { arn: arn('ecr', 'repository/{name}') },
  aws_kinesis_stream: { arn: arn('kinesis', 'stream/{name}') },
  aws_ssm_parameter: { arn: arn('ssm', 'parameter/{PARAMETER}') },
  azurerm_key_vault: { ...azure('KeyVault/vaults'), vault_uri: 'https://{name}.{VAULT_HOST}/' },
  azurerm_storage_account: azure('Storage/storageAccounts'),
  azurerm_linux_web_app: WEB_APP,
  azurerm_windows_web_app: WEB_APP,
  azurerm_linux_function_app: WEB_APP,
  azurerm_windows_function_app: WEB_APP,
  azurerm_virtual_network: azure('Network/virtualNetworks'),
  azurerm_network_security_group: azure('Network/networkSecurityGroups'),
  azurerm_route_table: azure('Network/routeTables'),
  azurerm_mssql_server: azure('Sql/servers'),
  azurerm_kubernetes_cluster: azure('ContainerService/managedClusters'),
  google_service_account: { email: '{account_id}@{PROJECT}.iam.gserviceaccount.com' },
  google_pubsub_topic: { id: 'projects/{PROJECT}/topics/{name}' },
  google_pubsub_subscription: { id: 'projects/{PROJECT}/subscriptions/{name}' },
};

/** The argument that `id` repeats. */
export const ID_ARGUMENT: Readonly<Record<string, string>> = {
  aws_lambda_function: 'function_name',
  aws_iam_role: 'name',
  aws_s3_bucket: 'bucket',
  aws_cloudwatch_log_group: 'name',
  aws_autoscaling_group: 'name',
  aws_dynamodb_table: 'name',
};

/** What a name in capitals stands for. */
export type Placeholder =
  /** An attribute of a data source that describes the provider's configuration, and that holds no credential. */
  | {
      readonly kind: 'data';
      readonly type: string;
      readonly attribute: string;
      /** The resource's argument that wins over it. */
      readonly argument?: string;
      /** The provider's argument that says the same without a lookup. */
      readonly setting?: string;
      /** Another source of the value, which is read where the module has it, and never added. */
      readonly ifDeclared?: { readonly type: string; readonly attribute: string };
      /** What adding the data source costs. */
      readonly cost?: string;
      /** The release that brought the attribute, its name until then, and one that serves on both sides. */
      readonly renamed?: { readonly in: ProviderRelease; readonly before: string; readonly throughout: string };
    }
  /** A host name for each cloud that a provider can be set to. `unless` says where the name is another. */
  | {
      readonly kind: 'host';
      readonly cloud: CloudSetting;
      readonly hosts: Readonly<Record<string, string>>;
      readonly unless?: string;
      /** An argument that rules the host out, if any resource of the module sets it. */
      readonly otherIfSet?: string;
    }
  /** What is built for the resource of this type that the argument refers to. */
  | { readonly kind: 'parent'; readonly argument: string; readonly type: string; readonly attribute: string }
  /** An argument without a prefix that it may have. */
  | { readonly kind: 'trimmed'; readonly argument: string; readonly prefix: string }
  /** The name of what holds the resource, and a slash. The `usual` holder is left out. */
  | {
      readonly kind: 'holder';
      readonly argument: string;
      readonly usual: string;
      /** The argument takes more than names. These tell a name: as text, and as the holder's attribute. */
      readonly nameText: RegExp;
      readonly nameAttribute: string;
      /** Why a value that is neither cannot be used. It completes "because …". */
      readonly doubt: string;
    };

/** The provider's argument that picks a cloud, its default, and the argument that describes a cloud of one's own. */
interface CloudSetting {
  readonly argument: string;
  readonly usual: string;
  readonly custom: string;
}

const AZURE_CLOUD: CloudSetting = { argument: 'environment', usual: 'public', custom: 'metadata_host' };

export const PLACEHOLDERS: Readonly<Record<string, Placeholder>> = {
  PARTITION: { kind: 'data', type: 'aws_partition', attribute: 'partition' },
  DNS_SUFFIX: { kind: 'data', type: 'aws_partition', attribute: 'dns_suffix' },
  REGION: {
    kind: 'data',
    type: 'aws_region',
    attribute: 'region',
    argument: 'region',
    renamed: { in: { provider: 'aws', version: '6.0.0' }, before: 'name', throughout: 'id' },
  },
  ACCOUNT: { kind: 'data', type: 'aws_caller_identity', attribute: 'account_id' },
  SUBSCRIPTION: { kind: 'data', type: 'azurerm_client_config', attribute: 'subscription_id' },
  PROJECT: {
    kind: 'data',
    type: 'google_project',
    attribute: 'project_id',
    argument: 'project',
    setting: 'project',
    // It puts the caller's access token in state.
    ifDeclared: { type: 'google_client_config', attribute: 'project' },
    cost: 'Each plan reads the project, which takes the Resource Manager API and `resourcemanager.projects.get`. Setting `project` on the resource avoids that.',
  },
  FUNCTION: { kind: 'parent', argument: 'function_name', type: 'aws_lambda_function', attribute: 'arn' },
  VAULT_HOST: {
    kind: 'host',
    cloud: AZURE_CLOUD,
    hosts: { public: 'vault.azure.net', usgovernment: 'vault.usgovcloudapi.net', china: 'vault.azure.cn' },
  },
  WEB_APP_HOST: {
    kind: 'host',
    cloud: AZURE_CLOUD,
    hosts: { public: 'azurewebsites.net', usgovernment: 'azurewebsites.us', china: 'chinacloudsites.cn' },
    otherIfSet: 'app_service_environment_id',
    unless:
      'The host name is wrong for an app in an App Service Environment, or one that was made with a unique default name.',
  },
  PARAMETER: { kind: 'trimmed', argument: 'name', prefix: '/' },
  BUS: {
    kind: 'holder',
    argument: 'event_bus_name',
    usual: 'default',
    nameText: /^(?!arn:)./,
    nameAttribute: 'name',
    doubt: 'the bus may be an ARN or the default',
  },
};

/** Arguments that a provider rewrites, so that what is read back differs from what was written. */
export const NORMALISED = /policy$|^(user_data|definition|container_definitions|body)$/;

/** For a type, the values of an argument under which its formats do not hold. `reason` completes "because …". */
export const OTHER_FORMAT: ReadonlyMap<string, { argument: string; values: RegExp; reason: string }> = new Map([
  [
    'google_service_account',
    { argument: 'project', values: /:/, reason: 'a project in a domain gives other addresses' },
  ],
]);
