import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../../testing/source.js';

const beside = (source, inputs, type, asked) =>
  `variable "name" {}
  module "m" {\nsource = "${source}"\n${inputs}\n}
  data "${type}" "x" {\n${asked}\n}\n`.replaceAll(';', '\n');

const EKS = 'terraform-aws-modules/eks/aws';

// prettier-ignore
test.each([
  [EKS, 'cluster_name = var.name', 'aws_eks_cluster', 'name = var.name'],
  [EKS, 'name = "shop"', 'aws_eks_cluster', 'name = "shop"'],
  ['terraform-aws-modules/s3-bucket/aws', 'bucket = "a"', 'aws_s3_bucket', 'bucket = "a"'],
  ['terraform-aws-modules/vpc/aws', 'name = "a"', 'aws_vpc', 'tags = { Name = "a" }'],
  ['terraform-aws-modules/iam/aws//modules/iam-assumable-role', 'role_name = "a"', 'aws_iam_role', 'name = "a"'],
  ['git::https://example.com/terraform-aws-sqs.git?ref=v1', 'name = "a"', 'aws_sqs_queue', 'name = "a"'],
  ['Azure/aks/azurerm', 'cluster_name = "a"', 'azurerm_kubernetes_cluster', 'name = "a"'],
  ['terraform-google-modules/network/google', 'network_name = "a"', 'google_compute_network', 'name = "a"'],
])('%s with `%s` seems to create the %s with `%s`', async (...parts) => {
  const findings = await findingsOf('missing-reference', beside(...parts));
  expect(findings).toMatchObject([{ node: `data.${parts[2]}.x`, needs: ['module.m'], severity: 'warning' }]);
});

// prettier-ignore
test.each([
  [`${EKS}//modules/karpenter`, 'cluster_name = "a"', 'aws_eks_cluster', 'name = "a"'],
  ['aws-ia/eks-blueprints-addons/aws', 'cluster_name = "a"', 'aws_eks_cluster', 'name = "a"'],
  ['terraform-aws-modules/vpc/aws', 'name = "a"', 'aws_eks_cluster', 'name = "a"'],
  ['Azure/aks/azurerm', 'resource_group_name = "a"', 'azurerm_resource_group', 'name = "a"'],
  [EKS, 'cluster_name = "a"', 'aws_eks_cluster', 'name = "b"'],
  [EKS, 'cluster_name = "a"', 'aws_eks_cluster_auth', 'name = "a"'],
  [EKS, 'cluster_name = "a";create = false', 'aws_eks_cluster', 'name = "a"'],
  [EKS, 'cluster_name = "a";providers = { aws = aws.west }', 'aws_eks_cluster', 'name = "a"'],
  [EKS, 'cluster_name = "a"', 'aws_eks_cluster', 'name = "a";depends_on = [module.m]'],
  [EKS, 'cluster_name = "a";count = var.name == "" ? 1 : 0', 'aws_eks_cluster', 'name = "a";count = var.name == "" ? 0 : 1'],
])('%s with `%s` is no matter to the %s with `%s`', async (...parts) => {
  expect(await findingsOf('missing-reference', beside(...parts))).toEqual([]);
});

test('the fix waits for the module, and says that the read is deferred', async () => {
  const source = beside(EKS, 'cluster_name = var.name', 'aws_eks_cluster', 'name = var.name');
  const { text, fix } = await withFix('add-depends-on', source);
  expect(text).toContain('depends_on = [module.m]');
  expect(fix.resolves).toBe(true);
  expect(fix.costs.join()).toContain('`data.aws_eks_cluster.x` is read during apply');
});

test.each([
  [
    'provider "kubernetes" { host = data.aws_eks_cluster.x.endpoint }\nresource "kubernetes_namespace" "x" {}',
    'A provider may then plan with unknown settings',
  ],
  [
    `data "aws_subnets" "s" { tags = { Cluster = data.aws_eks_cluster.x.arn } }
    resource "terraform_data" "each" { for_each = toset(data.aws_subnets.s.ids) }`,
    'The `for_each` of `terraform_data.each` may then be unknown',
  ],
])('the fix is not safe where the result is needed during plan: %#', async (user, outcome) => {
  const source = beside(EKS, 'cluster_name = var.name', 'aws_eks_cluster', 'name = var.name');
  const { fix } = await withFix('add-depends-on', source + user);
  expect(fix.safety).toBe('unverified');
  expect(fix.costs[0]).toContain(outcome);
});
