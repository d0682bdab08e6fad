import { describe, expect, test } from 'vitest';
import { awsLock, diagnosisOf, kindsOffered, MUTUAL_GROUPS, withFix } from '../../../testing/source.js';

const groupWith = (rules, more = '') => `
  resource "aws_security_group" "a" {
    ${rules}
  }
  resource "aws_security_group" "b" {
    tags = { peer = aws_security_group.a.id }
  }
  ${more}
`;

test('keeps the ports, protocol, direction and source of a rule', async () => {
  const { text, after, fix } = await withFix('split-binding', MUTUAL_GROUPS);
  expect(text).toContain(`resource "aws_vpc_security_group_ingress_rule" "worker_from_api" {
 security_group_id = aws_security_group.worker.id
 from_port = 9000
 to_port = 9000
 ip_protocol = "tcp"
 referenced_security_group_id = aws_security_group.api.id
}`);
  expect(after.status).toBe('No cycles');
  expect(text).not.toMatch(/ingress = |sgr-/);
  expect(fix.migration.code).toContain('to = aws_vpc_security_group_ingress_rule.worker_from_api');
  expect(fix.migration.code).toContain('sgr-…');
});

test('moves every entry of the direction, one rule for each source, and gives all protocols no ports', async () => {
  const { text, after } = await withFix(
    'split-binding',
    groupWith(`egress {
      from_port       = 0
      to_port         = 0
      protocol        = "all"
      self            = true
      cidr_blocks     = ["10.0.0.0/8", "10.0.0.0/8"]
      security_groups = [aws_security_group.b.id]
    }
    egress {
      from_port        = 53
      to_port          = 53
      protocol         = "udp"
      ipv6_cidr_blocks = ["::/0"]
    }`),
  );
  expect(after.nodes.filter(({ id }) => id.startsWith('aws_vpc_security_group_egress_rule.'))).toHaveLength(4);
  expect(text.match(/ip_protocol = .*/g)).toEqual([...Array(3).fill('ip_protocol = "-1"'), 'ip_protocol = "udp"']);
  expect(text.match(/from_port = .*/g)).toEqual(['from_port = 53']);
  expect(text).not.toContain('egress {');
});

test('writes the older rule type for a provider that lacks the new one', async () => {
  const { text } = await withFix(
    'split-binding',
    `terraform {\n required_providers {\n aws = { version = "~> 3.0" }\n }\n}\n${MUTUAL_GROUPS}`,
  );
  expect(text).toContain('resource "aws_security_group_rule"');
  expect(text).toContain('source_security_group_id = aws_security_group.api.id');
});

test('picks a name that collides with nothing', async () => {
  const { after } = await withFix(
    'split-binding',
    `${MUTUAL_GROUPS}\nresource "aws_vpc_security_group_ingress_rule" "worker_from_api" {}\nresource "aws_vpc_security_group_ingress_rule" "api_from_worker" {}\n`,
  );
  expect(after.diagnostics).toEqual([]);
  expect(after.nodes.map(({ id }) => id)).toContain('aws_vpc_security_group_ingress_rule.worker_from_api_9000');
});

test("copies the owner's provider and repetition, and warns of prevent_destroy", async () => {
  const { text, fix } = await withFix(
    'split-binding',
    `
    provider "aws" { alias = "west" }
    resource "aws_sqs_queue" "jobs" {
      provider = aws.west
      for_each = toset(["a", "b"])
      policy   = jsonencode({ Resource = aws_kms_key.k.arn, Sid = each.key })
      lifecycle { prevent_destroy = true }
    }
    resource "aws_kms_key" "k" { description = aws_sqs_queue.jobs["a"].arn }
  `,
  );
  expect(text).toMatch(/"aws_sqs_queue_policy" "jobs" \{\n provider = aws.west\n for_each = toset\(\["a", "b"\]\)/);
  expect(text).toContain('queue_url = aws_sqs_queue.jobs[each.key].id');
  expect(fix.migration.plan).toContain('prevent_destroy');
});

test('a policy that may be null exists only when it is not', async () => {
  const { text } = await withFix(
    'split-binding',
    `
    variable "public" { default = false }
    resource "aws_s3_bucket" "site" { policy = var.public ? data.aws_iam_policy_document.read.json : null }
    data "aws_iam_policy_document" "read" { policy_id = aws_s3_bucket.site.arn }
  `,
  );
  expect(text).toContain(
    ' count = var.public ? 1 : 0\n\n bucket = aws_s3_bucket.site.id\n policy = data.aws_iam_policy_document.read.json\n',
  );
});

test('takes a compacted list apart', async () => {
  const rule = 'ingress {\nprotocol = "-1"\nsecurity_groups = compact([aws_security_group.b.id, var.extra])\n}';
  const { text } = await withFix('split-binding', groupWith(rule, 'variable "extra" { default = "" }'));
  expect(text.match(/count = .*/g)).toEqual(['count = length(compact([var.extra])) > 0 ? 1 : 0']);
});

test.each([
  [
    'keys that no plan can know',
    groupWith(
      'ingress {\nprotocol = "-1"\nsecurity_groups = local.ids\n}',
      'locals { ids = toset([aws_security_group.b.id, "sg-1"]) }',
    ),
  ],
  [
    'a key policy that its log group needs first',
    `resource "aws_kms_key" "logs" { policy = jsonencode({ Condition = aws_cloudwatch_log_group.app.arn }) }
     resource "aws_cloudwatch_log_group" "app" { kms_key_id = aws_kms_key.logs.arn }`,
  ],
  [
    'an address that a provisioner connects to',
    `resource "aws_eip" "web" { instance = aws_instance.web.id }
     resource "aws_instance" "web" {
       provisioner "remote-exec" {
         connection { host = aws_eip.web.public_ip }
       }
     }`,
  ],
])('does not split out %s', async (_, source) => {
  expect(await kindsOffered(source)).toEqual(['manual']);
});

const fromGroups = (list, more) => groupWith(`ingress {\nprotocol = "-1"\nsecurity_groups = ${list}\n}`, more);

test('gives a rule the id of a group that was named', async () => {
  const { text } = await withFix('split-binding', fromGroups('[aws_security_group.b.name]'));
  expect(text).toContain('referenced_security_group_id = aws_security_group.b.id');
});

test.each([
  ['as text', fromGroups('[aws_security_group.b.id, "default"]')],
  ['by a local', fromGroups('[local.peer]', 'locals { peer = aws_security_group.b.name }')],
  ['by a variable', fromGroups('concat([aws_security_group.b.id], var.more)', 'variable "more" { default = ["web"] }')],
])('leaves a rule whose group is named %s', async (_, source) => {
  expect(await kindsOffered(source)).toEqual(['manual']);
});

describe("the provider's version", () => {
  const KEY = `resource "aws_kms_key" "k" { policy = aws_sqs_queue.q.arn }
    resource "aws_sqs_queue" "q" { kms_master_key_id = aws_kms_key.k.id }`;
  const locked = (version, source) => ({ 'main.tf': source, '.terraform.lock.hcl': awsLock(version) });

  test('picks the type of a rule', async () => {
    expect((await withFix('split-binding', locked('4.55.0', MUTUAL_GROUPS))).text).toContain(
      '"aws_security_group_rule"',
    );
  });

  test('rules out a type that it lacks, and says so', async () => {
    const [{ fixes }] = (await diagnosisOf(locked('4.58.0', KEY))).cycles;
    expect(fixes.map(({ kind }) => kind)).toEqual(['manual']);
    expect(fixes[0].obstacles.join()).toContain('`aws` 4.59.0 or later');
  });

  test('is named only where nothing settles it', async () => {
    expect((await withFix('split-binding', KEY)).fix.costs.join()).toContain('`aws` 4.59.0 or later');
    expect((await withFix('split-binding', locked('5.0.0', KEY))).fix.costs.join()).not.toContain('or later');
  });
});
