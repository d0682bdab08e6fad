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
