import { describe, expect, test } from 'vitest';
import { diagnosisOf, findingsOf, withFix } from '../../../testing/source.js';

const found = (source, options) => findingsOf('missing-order', source, options);
const pairs = async (source, options) => (await found(source, options)).map(({ node, needs }) => [node, ...needs]);

const POLICY = '"arn:aws:iam::aws:policy/AmazonEKSClusterPolicy"';
const cluster = (role, more = '') => `resource "aws_eks_cluster" "main" {\nrole_arn = ${role}\n${more}\n}\n`;
const attachment = (role, more = '') =>
  `resource "aws_iam_role_policy_attachment" "a" {\nrole = ${role}\npolicy_arn = ${POLICY}\n${more}\n}\n`;
const ROLES = `
resource "aws_iam_role" "own" { name = "own" }
resource "aws_iam_role" "other" { name = "other" }
resource "aws_iam_role" "many" {
  for_each = toset(["a", "b"])
  name     = each.key
}
data "aws_iam_role" "found" { name = "outside" }
variable "role_arn" {}
variable "role_name" {}
variable "node_role_name" {}
module "iam" { source = "acme/role/aws" }
locals {
  roles = { cluster = aws_iam_role.own, nodes = aws_iam_role.other }
}
provider "aws" { alias = "second" }
`;
const LACKS = [['aws_eks_cluster.main', 'aws_iam_role_policy_attachment.a']];

describe('matching by identity', () => {
  test.each([
    ['aws_iam_role.own.arn', 'aws_iam_role.own.name'],
    ['aws_iam_role.own.arn', '"own"'],
    ['"arn:aws:iam::123456789012:role/own"', 'aws_iam_role.own.id'],
    ['local.roles.cluster.arn', 'aws_iam_role.own.name'],
    ['try(local.roles["cluster"].arn, null)', 'lookup(local.roles, "cluster").name'],
    ['aws_iam_role.many["a"].arn', 'aws_iam_role.many["a"].name'],
    ['aws_iam_role.many["a"].arn', 'each.value.name\nfor_each = aws_iam_role.many'],
    ['data.aws_iam_role.found.arn', '"outside"'],
    ['var.role_arn', 'var.role_name'],
    ['module.iam.iam_role_arn', 'module.iam.iam_role_name'],
  ])('%s is %s', async (used, attached) => {
    expect(await pairs(ROLES + cluster(used) + attachment(attached))).toEqual(LACKS);
  });

  test.each([
    ['aws_iam_role.own.arn', 'aws_iam_role.other.name'],
    ['aws_iam_role.own.arn', '"other"'],
    ['aws_iam_role.own.arn', '"${aws_iam_role.own.name}-audit"'],
    ['local.roles.cluster.arn', 'local.roles.nodes.name'],
    ['aws_iam_role.many["a"].arn', 'aws_iam_role.many["b"].name'],
    ['var.role_arn', 'var.node_role_name'],
    ['module.iam.cluster_role_arn', 'module.iam.node_role_name'],
    ['aws_iam_role.own.arn', '"own"\nprovider = aws.second'],
  ])('%s is not %s', async (used, attached) => {
    expect(await pairs(ROLES + cluster(used) + attachment(attached))).toEqual([]);
  });

  test('a dynamic block is followed through its iterator, and one without elements is not there', async () => {
    const source = (queues) => `
      resource "aws_sqs_queue" "q" {}
      resource "aws_sqs_queue_policy" "q" { queue_url = aws_sqs_queue.q.id }
      resource "aws_s3_bucket_notification" "n" {
        dynamic "queue" {
          for_each = ${queues}
          iterator = one
          content { queue_arn = one.value.arn }
        }
      }`;
    expect(await pairs(source('[aws_sqs_queue.q]'))).toEqual([
      ['aws_s3_bucket_notification.n', 'aws_sqs_queue_policy.q'],
    ]);
    expect(await pairs(source('false ? [aws_sqs_queue.q] : []'))).toEqual([]);
  });

  test('only the policy that gives the right counts, wherever its text is', async () => {
    const source = `
      resource "aws_iam_role" "r" {}
      resource "aws_lambda_function" "f" { role = aws_iam_role.r.arn }
      resource "aws_lambda_event_source_mapping" "m" { function_name = aws_lambda_function.f.arn }
      data "aws_iam_policy_document" "read" {
        statement { actions = ["sqs:ReceiveMessage"] }
      }
      resource "aws_iam_policy" "read" { policy = data.aws_iam_policy_document.read.json }
      resource "aws_iam_role_policy_attachment" "read" {
        role       = aws_iam_role.r.name
        policy_arn = aws_iam_policy.read.arn
      }
      resource "aws_iam_role_policy" "logs" {
        role   = aws_iam_role.r.name
        policy = jsonencode({ Statement = [{ Action = "logs:PutLogEvents" }] })
      }`;
    expect(await pairs(source)).toEqual([['aws_lambda_event_source_mapping.m', 'aws_iam_role_policy_attachment.read']]);
  });
});

describe('silence', () => {
  const own = ['aws_iam_role.own.arn', 'aws_iam_role.own.name'];

  test.each([
    ['a path orders the two', 'depends_on = [time_sleep.t]', ''],
    ['the prerequisite waits for the waiter', '', 'depends_on = [aws_eks_cluster.main]'],
    ['the prerequisite has no instance', '', 'count = 0'],
    ['the waiter has no instance', 'count = 0', ''],
    ['a comment says so', '', '', '# unknot:ignore missing-order\n'],
  ])('where %s', async (_, ofCluster, ofAttachment, comment = '') => {
    const sleep = 'resource "time_sleep" "t" { depends_on = [aws_iam_role_policy_attachment.a] }\n';
    const source = ROLES + sleep + comment + cluster(own[0], ofCluster) + attachment(own[1], ofAttachment);
    expect(await pairs(source)).toEqual([]);
  });

  test('one listener suffices for its target group, and not for another', async () => {
    const listener = (name, group) =>
      `resource "aws_lb_listener" "${name}" {\ndefault_action { target_group_arn = aws_lb_target_group.${group}.arn }\n}\n`;
    const source = `
      resource "aws_lb_target_group" "web" {}
      resource "aws_lb_target_group" "admin" {}
      resource "aws_ecs_service" "s" {
        load_balancer { target_group_arn = aws_lb_target_group.web.arn }
        load_balancer { target_group_arn = aws_lb_target_group.admin.arn }
        depends_on = [aws_lb_listener.http]
      }
      ${listener('http', 'web')}${listener('https', 'web')}${listener('admin', 'admin')}`;
    expect(await pairs(source)).toEqual([['aws_ecs_service.s', 'aws_lb_listener.admin']]);
  });

  test('what a default switches off is a note in a fragment, whose caller may switch it on', async () => {
    const on = 'count = var.on ? 1 : 0';
    const source = `variable "on" { default = false }\n${ROLES + cluster(own[0], on) + attachment(own[1], on)}`;
    expect(await found(source, { fragment: true })).toMatchObject([{ severity: 'note' }]);
    expect(await found(source, { fragment: false })).toEqual([]);
  });

  test('it is a warning on a first apply, and a note on a stack that exists', async () => {
    const source = ROLES + cluster(own[0]) + attachment(own[1]);
    expect(await found(source)).toMatchObject([{ severity: 'warning' }]);
    expect(await found(source, { scenario: 'steady' })).toMatchObject([{ severity: 'note' }]);
  });
});

describe('an API', () => {
  const service = (project) => `resource "google_project_service" "on" {
    for_each = toset(["cloudkms.googleapis.com", "pubsub.googleapis.com"])
    service  = each.key
    ${project}
  }\n`;
  const ring = (project) => `resource "google_kms_key_ring" "r" {\n${project}\n}\n`;
  const VARIABLES = 'variable "app" {}\nvariable "host" {}\n';

  test.each([
    ['', '', 1],
    ['project = var.app', 'project = var.app', 1],
    ['project = var.app', '', 1],
    ['project = var.app', 'project = var.host', 0],
    ['project = "a"', 'project = "b"', 0],
  ])('enabled with `%s` and used with `%s` gives %i', async (enabled, used, count) => {
    expect(await found(VARIABLES + service(enabled) + ring(used))).toHaveLength(count);
  });

  test.each([
    ['"default"', 1],
    ['var.network', 0],
  ])('a firewall in the network %s gives %i', async (network, count) => {
    const source = `variable "network" {}
      resource "google_project_service" "on" { service = "compute.googleapis.com" }
      resource "google_compute_firewall" "f" { network = ${network} }`;
    expect(await found(source)).toHaveLength(count);
  });

  test('a resource without a project is in none of several', async () => {
    const second = service('project = "b"').replace('"on"', '"too"');
    expect(await found(service('project = "a"') + second + ring(''))).toEqual([]);
  });

  test('a resource without a project is in its provider’s', async () => {
    expect(await found(`provider "google" { project = "a" }\n${service('project = "b"')}${ring('')}`)).toEqual([]);
  });

  test('those that lack it are one group with one fix, which leaves out who waits for one of them', async () => {
    const source = `${service('')}${ring('')}
      resource "google_pubsub_topic" "t" {}
      resource "google_pubsub_subscription" "s" { topic = google_pubsub_topic.t.id }
      resource "google_dns_managed_zone" "z" {}`;
    const [first, second, ...rest] = await found(source);
    expect([first.node, second.node].sort()).toEqual(['google_kms_key_ring.r', 'google_pubsub_topic.t']);
    expect(rest).toEqual([]);
    expect(first.group.id).toBe(second.group.id);
    expect(first.fixes[0].id).toBe(second.fixes[0].id);
    const { text, after } = await withFix('add-depends-on', source);
    expect(text.match(/depends_on = \[google_project_service.on\]/g)).toHaveLength(2);
    expect(after.findings.filter(({ needs }) => needs)).toEqual([]);
  });
});

test.each([
  [
    'a NAT gateway, by way of its subnet',
    `resource "aws_vpc" "v" {}
    resource "aws_subnet" "s" {
      count  = 2
      vpc_id = aws_vpc.v.id
    }
    resource "aws_internet_gateway" "needed" { vpc_id = aws_vpc.v.id }
    resource "aws_nat_gateway" "waiter" { subnet_id = element(aws_subnet.s[*].id, 0) }`,
  ],
  [
    'a function’s log group, by a name that has no value',
    `variable "name" {}
    resource "aws_cloudwatch_log_group" "needed" { name = "/aws/lambda/\${var.name}-api" }
    resource "aws_cloudwatch_log_group" "other" { name = "/aws/lambda/\${var.name}-jobs" }
    resource "aws_lambda_function" "waiter" { function_name = "\${var.name}-api" }`,
  ],
  [
    'Terraform’s own role on a vault, and not an app’s',
    `data "azurerm_client_config" "me" {}
    resource "azurerm_key_vault" "v" {}
    resource "azurerm_role_assignment" "needed" {
      scope                = azurerm_key_vault.v.id
      role_definition_name = "Key Vault Secrets Officer"
      principal_id         = data.azurerm_client_config.me.object_id
    }
    resource "azurerm_role_assignment" "app" {
      scope                = azurerm_key_vault.v.id
      role_definition_name = "Key Vault Secrets Officer"
      principal_id         = "0000"
    }
    resource "azurerm_key_vault_secret" "waiter" { key_vault_id = azurerm_key_vault.v.id }`,
  ],
  [
    'a namespace that a release creates',
    `resource "helm_release" "needed" {
      namespace        = "shop"
      create_namespace = true
    }
    resource "kubernetes_ingress_v1" "waiter" {
      metadata { namespace = "shop" }
    }
    resource "kubernetes_secret_v1" "its_pods_may_need" {
      metadata { namespace = "shop" }
    }`,
  ],
  [
    'the nodes of the cluster that the provider is set to',
    `resource "google_container_cluster" "c" {}
    resource "google_container_node_pool" "needed" { cluster = google_container_cluster.c.id }
    resource "google_container_node_pool" "other" { cluster = "elsewhere" }
    provider "helm" {
      kubernetes = { host = "https://\${google_container_cluster.c.endpoint}" }
    }
    resource "helm_release" "waiter" {}`,
  ],
])('finds %s', async (_, source) => {
  expect(await pairs(source)).toEqual([[expect.stringMatching(/\.waiter$/), expect.stringMatching(/\.needed$/)]]);
});

test.each([
  ['', '', 'aws_acm_certificate_validation.v.certificate_arn'],
  ['count = var.on', 'count = var.on', 'aws_acm_certificate_validation.v[count.index].certificate_arn'],
  ['count = var.on', '', undefined],
])('a validation with `%s` and a listener with `%s` are joined by %s', async (ofValidation, ofListener, reference) => {
  const source = `variable "on" { default = 1 }
    resource "aws_acm_certificate" "c" {}
    resource "aws_acm_certificate_validation" "v" {
      ${ofValidation}
      certificate_arn = aws_acm_certificate.c.arn
    }
    resource "aws_lb_listener" "l" {
      ${ofListener}
      certificate_arn = aws_acm_certificate.c.arn
    }`;
  const { fix, text } = await withFix(reference ? 'add-reference' : 'add-depends-on', source);
  expect(fix).toMatchObject({ safety: 'safe', resolves: true });
  expect(text).toContain(reference ?? 'depends_on = [aws_acm_certificate_validation.v]');
});

test('a tie by name that is also a prerequisite is told once', async () => {
  const method = 'rest_api_id = "a"\nresource_id = "r"\nhttp_method = "GET"';
  const { findings } = await diagnosisOf(
    `resource "aws_api_gateway_method" "m" {\n${method}\n}\nresource "aws_api_gateway_integration" "i" {\n${method}\n}`,
  );
  expect(findings.filter(({ needs }) => needs).map(({ rule }) => rule)).toEqual(['missing-order']);
});

test('a policy in a template counts, though its variables are unknown', async () => {
  const files = {
    'main.tf': `resource "aws_iam_role" "r" {}
      resource "aws_lambda_function" "f" { role = aws_iam_role.r.arn }
      resource "aws_lambda_event_source_mapping" "m" { function_name = aws_lambda_function.f.arn }
      resource "aws_iam_role_policy" "p" {
        role   = aws_iam_role.r.id
        policy = templatefile("\${path.module}/policy.json", { role = aws_iam_role.r.arn })
      }`,
    'policy.json': '{ "Action": "sqs:ReceiveMessage", "Sid": "${role}" }',
  };
  expect(await pairs(files)).toEqual([['aws_lambda_event_source_mapping.m', 'aws_iam_role_policy.p']]);
});

test.each([
  ['', 1],
  ['region = "eu-west-1"', 1],
  ['region = "us-east-1"', 0],
])('a log group with `%s` gives %i', async (region, count) => {
  const source = `provider "aws" { region = "eu-west-1" }
    resource "aws_cloudwatch_log_group" "g" {\nname = "/aws/lambda/f"\n${region}\n}
    resource "aws_lambda_function" "f" { function_name = "f" }`;
  expect(await found(source)).toHaveLength(count);
});

test('a kind waits for its chart, and the fix says what a plan still needs', async () => {
  const findings = await found(`resource "helm_release" "chart" { chart = "cert-manager" }
    resource "kubernetes_manifest" "a" { manifest = { apiVersion = "cert-manager.io/v1" } }
    resource "kubectl_manifest" "b" { yaml_body = "apiVersion: cert-manager.io/v1" }`);
  expect(findings.map(({ node }) => node)).toEqual(['kubernetes_manifest.a', 'kubectl_manifest.b']);
  expect(findings[0].fixes[0].costs).toEqual([expect.stringContaining('-target')]);
});
