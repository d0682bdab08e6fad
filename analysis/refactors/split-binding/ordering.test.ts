import { expect, test } from 'vitest';
import { kindsOffered, withFix } from '../../../testing/source.js';

test.each([
  [
    'in a child module',
    {
      'l/main.tf': `variable "key" {}
resource "aws_cloudwatch_log_group" "l" {
  name_prefix = "l"
  kms_key_id  = var.key
}
output "arn" { value = aws_cloudwatch_log_group.l.arn }
`,
      'main.tf': `resource "aws_kms_key" "k" {
  policy = jsonencode({ Statement = [{ Principal = { Service = "logs.amazonaws.com" }, Condition = { ArnEquals = { "kms:EncryptionContext:aws:logs:arn" = module.l.arn } } }] })
}
module "l" {
  source = "./l"
  key    = aws_kms_key.k.arn
}
`,
    },
  ],
  [
    'behind an alias',
    `resource "aws_kms_key" "k" {
  policy = jsonencode({ Statement = [{ Principal = { Service = "cloudtrail.amazonaws.com" }, Condition = { ArnEquals = { "aws:SourceArn" = aws_cloudtrail.t.arn } } }] })
}
resource "aws_kms_alias" "a" {
  name          = "alias/a"
  target_key_id = aws_kms_key.k.id
}
resource "aws_cloudtrail" "t" {
  name           = "t"
  s3_bucket_name = "b"
  kms_key_id     = aws_kms_alias.a.target_key_arn
}
`,
  ],
])('a key policy stays where a user %s needs it first', async (_, source) => {
  expect(await kindsOffered(source)).not.toContain('split-binding');
});

test('a user in the caller waits through the output', async () => {
  const { text, fix } = await withFix(
    'split-binding',
    {
      'a/main.tf': `module "m" { source = "../mod" }
resource "aws_eks_node_group" "n" {
  cluster_name  = "c"
  node_role_arn = module.m.arn
}
`,
      'mod/main.tf': `variable "peer" { default = "" }
resource "aws_iam_role" "r" {
  name_prefix         = "r"
  assume_role_policy  = "{}"
  managed_policy_arns = ["arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy", aws_iam_policy.p.arn]
}
resource "aws_iam_policy" "p" {
  policy = jsonencode({ Resource = aws_iam_role.r.arn })
}
output "arn" { value = aws_iam_role.r.arn }
`,
    },
    { root: 'a' },
  );
  expect(text).toMatch(/value = aws_iam_role.r.arn\s+depends_on = \[aws_iam_role_policy_attachment/);
  expect(fix.safety).toBe('needs-import');
});

test('a user in a child module, which no wait reaches, is named', async () => {
  const { fix } = await withFix('split-binding', {
    'main.tf': `resource "azurerm_key_vault" "kv" {
  name = "kv"
  access_policy {
    tenant_id          = "t"
    object_id          = "deployer"
    secret_permissions = ["Get", "Set"]
  }
  access_policy {
    tenant_id          = "t"
    object_id          = azurerm_linux_web_app.a.identity[0].principal_id
    secret_permissions = ["Get"]
  }
}
module "s" {
  source = "./s"
  kv     = azurerm_key_vault.kv.id
}
resource "azurerm_linux_web_app" "a" {
  name         = "a"
  app_settings = { S = "@Microsoft.KeyVault(SecretUri=\${module.s.id})" }
  identity { type = "SystemAssigned" }
}
`,
    's/main.tf': `variable "kv" {}
resource "azurerm_key_vault_secret" "s" {
  name         = "s"
  value        = "x"
  key_vault_id = var.kv
}
output "id" { value = azurerm_key_vault_secret.s.id }
`,
  });
  expect(fix.safety).toBe('unverified');
  expect(fix.costs[0]).toContain('`module.s.azurerm_key_vault_secret.s` can be created before');
});
