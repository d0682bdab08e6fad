import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../testing/source.js';

const beside = (direction) => `
  resource "aws_security_group" "web" {
    ingress {
      from_port   = 443
      to_port     = 443
      protocol    = "tcp"
      cidr_blocks = ["0.0.0.0/0"]
    }
  }
  resource "aws_security_group_rule" "more" {
    type              = "${direction}"
    security_group_id = aws_security_group.web.id
  }
`;

test('fires when both forms manage one direction, and moves the inline form out', async () => {
  expect(await findingsOf('mixed-inline-standalone', beside('ingress'))).toMatchObject([
    { node: 'aws_security_group.web' },
  ]);
  expect((await withFix('split-binding', beside('ingress'))).after.findings).toEqual([]);
});

test('is silent when they manage different directions', async () => {
  expect(await findingsOf('mixed-inline-standalone', beside('egress'))).toEqual([]);
});

test('its fix warns when the keys of the new rules may not be known at plan time', async () => {
  const source = `${beside('ingress').replace('cidr_blocks = ["0.0.0.0/0"]', 'security_groups = flatten([terraform_data.peer.id])')}resource "terraform_data" "peer" {}`;
  expect((await withFix('split-binding', source)).fix.costs[0]).toContain('are known on a first plan');
});

test('an inline entry that a standalone resource repeats is only removed', async () => {
  const { text, fix } = await withFix(
    'split-binding',
    `resource "aws_iam_role" "r" { managed_policy_arns = ["arn:a"] }
resource "aws_iam_role_policy_attachment" "a" {
  role       = aws_iam_role.r.name
  policy_arn = "arn:a"
}
`,
  );
  expect(text.match(/arn:a/g)).toHaveLength(1);
  expect(fix).toMatchObject({ safety: 'safe', migration: { steps: [] } });
});
