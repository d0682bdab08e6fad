/** What a resource type is for, whatever the cloud. The graph gives each its icon, and groups a flat root by them. */
export type Category =
  | 'network'
  | 'traffic'
  | 'dns'
  | 'compute'
  | 'function'
  | 'container'
  | 'storage'
  | 'database'
  | 'identity'
  | 'security'
  | 'secret'
  | 'messaging'
  | 'monitoring'
  | 'analytics'
  | 'delivery'
  | 'utility';

/** Words, or pairs of words, in a type's name. The first that the name has decides. */
const WORDS: Readonly<Record<Category, string>> = {
  network: `vpc vpcs subnet subnets subnetwork network networks networking vnet virtual_network route router nat eip
    internet_gateway vpn customer_gateway transit dx public_ip address global_address peering availability region vcn`,
  traffic: `lb alb elb load_balancer loadbalancer cloudfront cdn frontdoor api_gateway apigatewayv2 api_management
    application_gateway forwarding backend_service url_map target_https target_http health_check globalaccelerator
    appsync traffic_manager`,
  dns: 'route53 dns private_dns record zone domain service_discovery',
  compute: `instance instances ami launch autoscaling appautoscaling autoscaler virtual_machine vm droplet server
    key_pair placement batch beanstalk web_app app_service service_plan image spot`,
  function: 'lambda function function_app cloudfunctions cloudfunctions2 sfn workflows logic_app worker workers',
  container: 'eks ecs ecr kubernetes container cloud_run artifact_registry apprunner',
  storage: 's3 storage bucket efs ebs fsx disk volume backup glacier filestore',
  database: `db rds dynamodb elasticache memorydb docdb neptune sql mssql mysql postgresql cosmosdb redis spanner
    bigtable firestore database alloydb opensearch elasticsearch dms`,
  identity: `iam role user group_membership service_account identity identitystore cognito ssoadmin organizations
    caller client_config partition`,
  security: `security security_group vpc_security network_security network_acl firewall networkfirewall waf wafv2
    shield guardduty securityhub acm certificate ssl`,
  secret: 'kms secret secretsmanager ssm key_vault',
  messaging: `sqs sns ses sesv2 pubsub servicebus eventhub eventgrid cloudwatch_event scheduler kinesis msk mq queue
    topic`,
  monitoring: 'cloudwatch cloudtrail log logging flow_log monitor monitoring application_insights xray config budgets',
  analytics: 'glue athena redshift emr bigquery dataflow dataproc databricks synapse data_factory sagemaker bedrock',
  delivery: 'codebuild codepipeline codedeploy codecommit cloudbuild amplify',
  utility: '',
};

/** Words that say little, such as `compute` in `google_compute_network`. They count when no other does. */
const WEAK_WORDS: Readonly<Partial<Record<Category, string>>> = { compute: 'compute ec2' };

/** Providers whose types are all of one category. */
const PROVIDERS: Readonly<Partial<Record<Category, string>>> = {
  container: 'kubernetes kubectl helm docker nomad',
  database: 'postgresql mysql mongodbatlas',
  identity: 'azuread okta auth0 keycloak',
  secret: 'vault',
  monitoring: 'datadog grafana newrelic pagerduty',
  analytics: 'snowflake databricks',
  delivery: 'github gitlab tfe argocd',
  utility: 'terraform null random time local tls archive external http template cloudinit',
};

type Index = ReadonlyMap<string, Category>;

function indexOf(table: Readonly<Partial<Record<Category, string>>>): Index {
  const rows = Object.entries(table) as [Category, string][];
  return new Map(rows.flatMap(([category, words]) => words.split(/\s+/).map((word) => [word, category] as const)));
}

const INDEXES = { words: indexOf(WORDS), weak: indexOf(WEAK_WORDS), providers: indexOf(PROVIDERS) };

function firstMatch(index: Index, words: readonly string[]): Category | undefined {
  return words.map((word, i) => index.get(`${word}_${words[i + 1]}`) ?? index.get(word)).find(Boolean);
}

export function categoryOf(type: string): Category | undefined {
  if (!type) return undefined;
  const [provider = '', ...words] = type.split('_');
  return INDEXES.providers.get(provider) ?? firstMatch(INDEXES.words, words) ?? firstMatch(INDEXES.weak, words);
}
