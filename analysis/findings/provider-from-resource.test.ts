import { expect, test } from 'vitest';
import { findingsOf, withFix } from '../../testing/source.js';

const configuredFrom = (mode, address) => `
  ${mode} "aws_eks_cluster" "shop" { name = "shop" }

  provider "kubernetes" { host = ${address}.endpoint }

  resource "kubernetes_namespace_v1" "web" {}
`;

test('fires on a provider that reads a resource, and offers a second root', async () => {
  const found = await findingsOf('provider-from-resource', configuredFrom('resource', 'aws_eks_cluster.shop'));
  expect(found).toMatchObject([{ location: { line: 3 }, fixes: [{ kind: 'split-root', resolves: true }] }]);
});

test('is silent on a lookup of a cluster that is managed elsewhere', async () => {
  expect(await findingsOf('provider-from-resource', configuredFrom('data', 'data.aws_eks_cluster.shop'))).toEqual([]);
});

test('an output of what moves goes with it', async () => {
  const source = `${configuredFrom('resource', 'aws_eks_cluster.shop')}\n  output "web" { value = kubernetes_namespace_v1.web.id }`;
  const { files } = await withFix('split-root', source);
  expect([...files].filter(([, text]) => text.includes('output "web"')).map(([path]) => path)).toEqual([
    'workloads/outputs.tf',
  ]);
});

test('names the module without source that the provider reads, and not its inputs', async () => {
  const [{ message, chain }] = await findingsOf(
    'provider-from-resource',
    `
    resource "aws_vpc" "main" {}
    module "eks" {
      source = "terraform-aws-modules/eks/aws"
      vpc_id = aws_vpc.main.id
    }
    provider "kubernetes" { host = module.eks.cluster_endpoint }
    resource "kubernetes_namespace_v1" "web" {}
  `,
  );
  expect(message).toContain('is configured from `module.eks`.');
  expect(chain.at(-1).node).toBe('module.eks');
});

test('names the resource behind the member that the provider reads', async () => {
  const [{ message }] = await findingsOf(
    'provider-from-resource',
    `
    resource "aws_vpc" "main" {}
    resource "aws_eks_cluster" "shop" {}
    locals { all = { vpc = aws_vpc.main.id, host = aws_eks_cluster.shop.endpoint } }
    provider "kubernetes" { host = local.all.host }
    resource "kubernetes_namespace_v1" "web" {}
  `,
  );
  expect(message).toContain('is configured from `aws_eks_cluster.shop`.');
});

test.each([
  ['', 1],
  ['count = 0', 0],
])('a module without source may hold the resource, though none feeds it: %s', async (count, expected) => {
  const source = `
    module "eks" {
      source = "terraform-aws-modules/eks/aws"
      ${count}
    }
    provider "kubernetes" { host = one(module.eks[*].cluster_endpoint) }
    resource "kubernetes_namespace_v1" "web" {}
  `;
  expect(await findingsOf('provider-from-resource', source)).toHaveLength(expected);
});

test('does not call settings unknown that only share a local with a resource', async () => {
  const [{ message, severity }] = await findingsOf(
    'provider-from-resource',
    `
    resource "aws_vpc" "main" {}
    locals { all = { vpc = aws_vpc.main.id, host = "https://example.com" } }
    provider "kubernetes" { host = local.all.host }
    resource "kubernetes_namespace_v1" "web" {}
  `,
  );
  expect(message).toContain('waits for `aws_vpc.main`, although its settings are known');
  expect(severity).toBe('note');
});

test.each([
  [{}, 'warning'],
  [{ scenario: 'steady' }, 'note'],
  [{ replace: ['kubernetes_namespace_v1.web'] }, 'note'],
  [{ replace: ['aws_eks_cluster.shop'] }, 'warning'],
])('in the scenario %j it is a %s', async (options, severity) => {
  const source = configuredFrom('resource', 'aws_eks_cluster.shop');
  expect(await findingsOf('provider-from-resource', source, options)).toMatchObject([{ severity }]);
});
