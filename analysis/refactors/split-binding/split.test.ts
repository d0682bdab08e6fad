import { expect, test } from 'vitest';
import { MUTUAL_GROUPS, withFix } from '../../../testing/source.js';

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
    `${MUTUAL_GROUPS}\nresource "aws_vpc_security_group_ingress_rule" "worker_from_api" {}\n`,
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
  expect(text).toContain('queue_url = aws_sqs_queue.jobs[each.key].url');
  expect(fix.migration.plan).toContain('prevent_destroy');
});
