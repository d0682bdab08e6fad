import { expect, test } from 'vitest';
import { diagnosisOf, kindsOffered, withFix } from '../../../testing/source.js';

const POLICY = 'jsonencode({ Resource = aws_sqs_queue.q.arn })';
const queue = (policy, rest = '') => `variable "on" { default = true }
variable "other" { default = null }
resource "aws_sqs_queue" "q" {
  name_prefix = "q"
  policy      = ${policy}
}
${rest}\n`;
const document = (repetition) =>
  `data "aws_iam_policy_document" "p" {\n${repetition}\nstatement { resources = [aws_sqs_queue.q.arn] }\n}`;

test.each([
  ['local.policy', `locals { policy = var.on ? ${POLICY} : null }`, 'var.on'],
  [`var.on ? ${POLICY} : var.other`, '', '(var.on ? true : (var.other != null))'],
  [
    'one(data.aws_iam_policy_document.p[*].json)',
    document('count = var.on ? 1 : 0'),
    'length(data.aws_iam_policy_document.p) > 0',
  ],
  [
    'try(data.aws_iam_policy_document.p["a"].json, null)',
    document('for_each = var.on ? { a = 1 } : {}'),
    'contains(keys(data.aws_iam_policy_document.p), "a")',
  ],
])('the resource for %s exists only while that is set', async (policy, rest, condition) => {
  const { text, fix } = await withFix('split-binding', queue(policy, rest));
  expect(text).toContain(`count = ${condition} ? 1 : 0`);
  expect(fix.safety).toBe('needs-import');
});

test('a value that turns null in a way that has no condition is not moved', async () => {
  const source = queue(`{ yes = ${POLICY}, no = null }[var.on ? "yes" : "no"]`);
  expect(await kindsOffered(source)).toEqual(['manual']);
});

const group = (cidrs, rest) => `${rest}
resource "aws_security_group" "a" {
  ingress {
    from_port       = 22
    to_port         = 22
    protocol        = "tcp"
    security_groups = [aws_security_group.b.id]
    cidr_blocks     = ${cidrs}
  }
}
resource "aws_security_group" "b" { tags = { peer = aws_security_group.a.id } }\n`;

test.each([
  ['var.cidrs', 'variable "cidrs" { sensitive = true }'],
  ['split(",", data.aws_ssm_parameter.office.value)', 'data "aws_ssm_parameter" "office" { name = "a" }'],
])('the sensitive %s never becomes a for_each', async (cidrs, rest) => {
  const [{ fixes }] = (await diagnosisOf(group(cidrs, rest))).cycles;
  expect(fixes.map(({ kind }) => kind)).toEqual(['manual']);
  expect(fixes[0].obstacles.join()).toContain('would be sensitive');
});

test('a list that is unknown under another value of a variable is keyed by its indexes', async () => {
  const rest = `variable "env" { default = "dev" }
resource "aws_eip" "vpn" {}
locals { admin = var.env == "prod" ? [aws_eip.vpn.public_ip] : ["10.0.0.0/8"] }`;
  const { text } = await withFix('split-binding', group('local.admin', rest));
  expect(text).toContain('for_each = { for index, item in local.admin : index => item }');
});
