import { describe, expect, test } from 'vitest';
import { findingsOf, withFix } from '../../../testing/source.js';
import { schemaFiles } from '../../knowledge/index.js';

/** A resource called `x`, with `;` between its lines. */
const block = (type, body, name = 'x') => `resource "${type}" "${name}" {\n${body.replaceAll(';', '\n')}\n}\n`;
const variables = (...names) => names.map((name) => `variable "${name}" {}\n`).join('');
const VARIABLES = variables('p', 'q', 'name', 'apps', 'on');

async function tiesIn(source, options) {
  const findings = await findingsOf('missing-reference', source, options);
  return findings.map(({ node, needs }) => `${node} > ${needs}`);
}

const NAMESPACE = block('kubernetes_namespace_v1', 'metadata {;name = "shop";}');
const inShop = (name, namespace = 'shop') => `metadata {;name = "${name}";namespace = "${namespace}";}`;
const pod = (spec) => `${inShop('web')};spec {;template {;spec {;${spec};};};}`;

// prettier-ignore
const TIED = [
  ['kubernetes_namespace_v1', 'metadata {;name = "shop";}', 'helm_release', 'namespace = "shop"'],
  ['kubernetes_namespace', 'metadata {;name = var.name;}', 'kubernetes_manifest', 'manifest = { metadata = { namespace = var.name } }'],
  ['kubernetes_service_account_v1', inShop('web'), 'kubernetes_deployment_v1', pod('service_account_name = "web"')],
  ['kubernetes_secret_v1', inShop('db'), 'kubernetes_deployment_v1', pod('container {;env_from {;secret_ref {;name = "db";};};}')],
  ['kubernetes_role_v1', inShop('read'), 'kubernetes_role_binding_v1', `${inShop('b')};role_ref {;kind = "Role";name = "read";}`],
  ['google_project_iam_custom_role', 'role_id = "ci";project = var.p', 'google_project_iam_member', 'role = "projects/${var.p}/roles/ci"'],
  ['google_service_account', 'account_id = var.name', 'google_project_iam_member', 'member = "serviceAccount:${var.name}@${var.p}.iam.gserviceaccount.com"'],
  ['google_logging_metric', 'name = "errors"', 'google_monitoring_alert_policy', 'conditions {;condition_threshold {;filter = "metric.type=\\"logging.googleapis.com/user/errors\\"";};}'],
  ['google_pubsub_topic', 'name = "jobs";project = "a"', 'google_pubsub_subscription', 'project = "b";topic = "projects/a/topics/jobs"'],
  ['google_project', 'name = "Shop";project_id = var.p', 'google_compute_network', 'project = var.p'],
  ['google_bigquery_dataset', 'dataset_id = "logs"', 'google_bigquery_table', 'dataset_id = "logs"'],
  ['google_sql_database_instance', 'name = "${var.p}-db"', 'google_sql_user', 'instance = format("%s-db", var.p)'],
  ['google_container_cluster', 'name = "a"', 'google_container_node_pool', 'cluster = "a"'],
  ['google_compute_network', 'name = "a"', 'google_compute_firewall', 'network = "a"'],
  ['azurerm_role_definition', 'name = "Operator"', 'azurerm_role_assignment', 'role_definition_name = "Operator"'],
  ['azurerm_resource_group', 'name = "a";location = "uksouth"', 'azurerm_virtual_network', 'resource_group_name = "a";location = "ukwest"'],
  ['azurerm_private_dns_zone', 'name = "a";resource_group_name = var.p', 'azurerm_private_dns_a_record', 'zone_name = "a";resource_group_name = var.p'],
  ['aws_iam_policy', 'name = "read"', 'aws_iam_role_policy_attachment', 'policy_arn = "arn:aws:iam::${var.p}:policy/read"'],
  ['aws_iam_role', 'name = "run"', 'aws_lambda_function', 'role = "arn:aws:iam::123456789012:role/app/run"'],
  ['aws_iam_group', 'name = "ops"', 'aws_iam_user_group_membership', 'groups = ["all", "ops"]'],
  ['aws_s3_bucket', 'bucket = "logs"', 'aws_cloudtrail', 's3_bucket_name = "logs"'],
  ['aws_cloudwatch_log_group', 'name = "a"', 'aws_cloudwatch_log_metric_filter', 'log_group_name = "a"'],
  ['aws_cloudwatch_event_rule', 'name = "a"', 'aws_cloudwatch_event_target', 'rule = "a";event_bus_name = "default"'],
  ['aws_db_subnet_group', 'name = "a"', 'aws_rds_cluster', 'db_subnet_group_name = "a"'],
  ['aws_lambda_function', 'function_name = "a"', 'aws_lambda_permission', 'function_name = "a"'],
  ['aws_ecr_repository', 'count = var.on ? 1 : 0;name = "a"', 'aws_ecr_repository_policy', 'count = var.on ? 1 : 0;repository = "a"'],
  ['aws_ecr_repository', 'for_each = var.apps;name = each.key', 'aws_ecr_repository_policy', 'for_each = var.apps;repository = each.key'],
  ['aws_ecr_repository', 'for_each = toset([for app in var.apps : app.team]);name = each.key', 'aws_ecr_repository_policy', 'for_each = var.apps;repository = each.value.team'],
  ['aws_ecr_repository', 'for_each = toset(["a", "b"]);name = "${var.p}-${each.key}"', 'aws_ecr_repository_policy', 'repository = "${var.p}-b"'],
  ['aws_ecr_repository', 'for_each = var.apps;name = each.value.repo', 'aws_ecr_repository_policy', 'for_each = { for row in flatten([for app in var.apps : [for id in app.ids : { id = id, of = app.repo }]]) : row.id => row };repository = each.value.of'],
  ['aws_ecr_repository', 'for_each = var.apps;name = each.key', 'aws_ecr_repository_policy', 'for_each = { for key, app in var.apps : key => app if app.shared };repository = each.key'],
  ['aws_s3_bucket', 'bucket = "code"', 'aws_lambda_function', 's3_bucket = "code"'],
  ['aws_ecr_repository', 'name = lower(var.p)', 'aws_ecr_repository_policy', 'repository = lower(var.p)'],
];

// prettier-ignore
const APART = [
  ['aws_ecr_repository', 'name = lower(var.p)', 'aws_ecr_repository_policy', 'repository = lower(var.q)'],
  ['aws_ecr_repository', 'name = var.p', 'aws_ecr_repository_policy', 'repository = var.q'],
  ['aws_ecr_repository', 'name = "a";region = "eu-west-1"', 'aws_ecr_repository_policy', 'repository = "a"'],
  ['aws_ecr_repository', 'name = "a";provider = aws.west', 'aws_ecr_repository_policy', 'repository = "a"'],
  ['aws_ecr_repository', 'name = "a"', 'aws_ecr_repository_policy', 'repository = "a";depends_on = [aws_ecr_repository.x]'],
  ['aws_ecr_repository', 'name = "a";depends_on = [aws_ecr_repository_policy.x]', 'aws_ecr_repository_policy', 'repository = "a"'],
  ['aws_ecr_repository', 'count = var.on ? 1 : 0;name = "a"', 'aws_ecr_repository_policy', 'count = var.on ? 0 : 1;repository = "a"'],
  ['aws_ecr_repository', 'count = 0;name = "a"', 'aws_ecr_repository_policy', 'repository = "a"'],
  ['aws_ecr_repository', 'for_each = var.p;name = each.key', 'aws_ecr_repository_policy', 'for_each = var.q;repository = each.key'],
  ['aws_ecr_repository', 'for_each = { for key, app in var.apps : key => app if app.new };name = each.key', 'aws_ecr_repository_policy', 'for_each = { for key, app in var.apps : key => app if !app.new };repository = each.key'],
  ['aws_ecs_cluster', 'name = "a"', 'aws_eks_addon', 'cluster_name = "a"'],
  ['aws_elasticache_parameter_group', 'name = "a"', 'aws_db_instance', 'parameter_group_name = "a"'],
  ['aws_s3_bucket_policy', 'policy = var.p', 'aws_s3_access_point', 'policy = var.p'],
  ['aws_iam_policy', 'name = "ReadOnlyAccess"', 'aws_iam_role_policy_attachment', 'policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"'],
  ['aws_cloudwatch_log_group', 'name = "a"', 'aws_cloudwatch_query_definition', 'log_group_names = ["a"]'],
  ['azurerm_subscription', 'subscription_id = var.p', 'azurerm_subscription_policy_assignment', 'subscription_id = var.p'],
  ['azurerm_virtual_network', 'name = "a";resource_group_name = "one"', 'azurerm_subnet', 'virtual_network_name = "a";resource_group_name = "two"'],
  ['google_project_iam_custom_role', 'role_id = "ci";project = var.p', 'google_project_iam_member', 'role = "projects/${var.q}/roles/ci"'],
  ['google_project_iam_custom_role', 'role_id = "viewer"', 'google_project_iam_member', 'role = "roles/viewer"'],
  ['google_compute_shared_vpc_host_project', 'project = var.p', 'google_compute_network', 'project = var.p'],
  ['kubernetes_secret_v1', inShop('db', 'other'), 'kubernetes_deployment_v1', pod('image_pull_secrets {;name = "db";}')],
  ['kubernetes_secret_v1', inShop('db'), 'kubernetes_deployment_v1', pod('dynamic "image_pull_secrets" {;for_each = [];content {;name = "db";};}')],
  ['kubernetes_role_v1', inShop('read'), 'kubernetes_role_binding_v1', `${inShop('b')};role_ref {;kind = "ClusterRole";name = "read";}`],
  ['kubernetes_namespace_v1', 'metadata {;name = "shop";}', 'helm_release', 'namespace = "shop";provider = helm.other'],
];

describe('a resource that names another', () => {
  test.each(TIED)('%s { %s } is named by %s { %s }, and each fix ends that', async (target, own, user, given) => {
    const [finding, ...others] = await findingsOf(
      'missing-reference',
      VARIABLES + block(target, own) + block(user, given),
    );
    expect(finding).toMatchObject({ node: `${user}.x`, needs: [`${target}.x`], severity: 'warning' });
    expect(others).toEqual([]);
    expect(finding.fixes.map(({ safety }) => safety)).toContain('safe');
    expect(finding.fixes.filter(({ resolves }) => !resolves)).toEqual([]);
  });

  test.each(APART)('%s { %s } is no matter to %s { %s }', async (target, own, user, given) => {
    expect(await tiesIn(VARIABLES + block(target, own) + block(user, given))).toEqual([]);
  });

  test('is found where one takes the key of a set, and the other its value', async () => {
    const source =
      'variable "apps" { type = set(string) }\n' +
      block('aws_iam_role', 'for_each = var.apps;name = each.key') +
      block('aws_iam_role_policy', 'for_each = var.apps;role = each.value');
    expect(await tiesIn(source)).toEqual(['aws_iam_role_policy.x > aws_iam_role.x']);
  });

  test('is a note where the stack exists', async () => {
    const source = NAMESPACE + block('helm_release', 'namespace = "shop"');
    expect(await findingsOf('missing-reference', source, { scenario: 'steady' })).toMatchObject([{ severity: 'note' }]);
  });

  test('takes an area that it does not give from its provider', async () => {
    const source = (region) =>
      `provider "aws" { region = "${region}" }\n` +
      block('aws_ecr_repository', 'name = "a";region = "eu-west-1"') +
      block('aws_ecr_repository_policy', 'repository = "a"');
    expect(await tiesIn(source('eu-west-1'))).toHaveLength(1);
    expect(await tiesIn(source('us-east-1'))).toEqual([]);
  });

  test('is free of what is imported, and of a name that is null', async () => {
    const pair = block('aws_iam_role', 'name = var.name') + block('aws_iam_role_policy', 'role = var.name');
    expect(await tiesIn(`variable "name" { default = null }\n${pair}`)).toEqual([]);
    expect(await tiesIn(`${VARIABLES}${pair}import {\nto = aws_iam_role.x\nid = "a"\n}`)).toEqual([]);
  });

  test('is found on a provider whose schema is given', async () => {
    const typeWith = (...names) => ({
      block: { attributes: Object.fromEntries(names.map((name) => [name, { type: 'string', required: true }])) },
    });
    const resource_schemas = { forge_repository: typeWith('name'), forge_branch: typeWith('repository') };
    const schemas = JSON.stringify({
      provider_schemas: { 'registry.terraform.io/hashicorp/forge': { resource_schemas } },
    });
    const source = block('forge_repository', 'name = "a"') + block('forge_branch', 'repository = "a"');
    const files = new Map([['main.tf', source], ...(await schemaFiles('schemas.json', schemas))]);
    expect(await tiesIn(files)).toEqual(['forge_branch.x > forge_repository.x']);
    expect(await tiesIn(source)).toEqual([]);
  });
});

describe('the fix', () => {
  test.each([
    [0, 'namespace = kubernetes_namespace_v1.x.metadata[0].name'],
    [5, 'role = "projects/${var.p}/roles/${google_project_iam_custom_role.x.role_id}"'],
    [19, 'groups = ["all", aws_iam_group.x.name]'],
    [25, 'repository = aws_ecr_repository.x[count.index].name'],
    [26, 'repository = aws_ecr_repository.x[each.key].name'],
  ])('of pair %i writes %s', async (index, line) => {
    const [target, own, user, given] = TIED[index];
    const { text } = await withFix('add-reference', VARIABLES + block(target, own) + block(user, given));
    expect(text).toContain(line);
  });

  test('is one for all that name a target, also in a module', async () => {
    const source = {
      'main.tf': `${NAMESPACE}${block('helm_release', 'namespace = "shop"')}module "app" {\nsource = "./app"\nname = "shop"\n}\n`,
      'app/main.tf': variables('name') + block('kubernetes_secret_v1', 'metadata {;namespace = var.name;}'),
    };
    const [first, second] = await findingsOf('missing-reference', source);
    expect(first.group).toBeDefined();
    expect(second.group).toEqual(first.group);
    const { fix, after } = await withFix('add-reference', source);
    expect(fix.safety).toBe('safe');
    expect(after.findings.filter(({ needs }) => needs)).toEqual([]);
    expect(after.cycles).toEqual([]);
  });

  test('keeps a wait that the name carries', async () => {
    const source =
      NAMESPACE +
      block('kubernetes_service_account_v1', inShop('web')) +
      block('helm_release', 'namespace = lower(kubernetes_service_account_v1.x.metadata[0].namespace)');
    const { text } = await withFix('add-reference', source);
    expect(text).toContain('namespace = lower(kubernetes_service_account_v1.x.metadata[0].namespace)');
  });

  test('waits for each resource that the instances name', async () => {
    const source =
      NAMESPACE +
      block('kubernetes_namespace_v1', 'metadata {;name = "mail";}', 'y') +
      block('helm_release', 'for_each = { a = { in = "shop" }, b = { in = "mail" } };namespace = each.value.in');
    const { text, after } = await withFix('add-depends-on', source);
    expect(text).toContain('depends_on = [kubernetes_namespace_v1.x, kubernetes_namespace_v1.y]');
    expect(after.findings.filter(({ needs }) => needs)).toEqual([]);
  });
});

test.each([
  ['"c"', ['module.m.aws_ecr_repository_policy.x > aws_ecr_repository.b']],
  ['aws_ecr_repository.a.name', []],
])('an input that holds %s beside the name is searched only if no such resource flows into it', async (other, ties) => {
  const files = {
    'main.tf': `${block('aws_ecr_repository', 'name = "a"', 'a')}${block('aws_ecr_repository', 'name = "b"', 'b')}
      module "m" {
        source = "./m"
        names  = { wanted = "b", other = ${other} }
      }`,
    'm/main.tf': variables('names') + block('aws_ecr_repository_policy', 'repository = var.names.wanted'),
  };
  expect(await tiesIn(files)).toEqual(ties);
});
