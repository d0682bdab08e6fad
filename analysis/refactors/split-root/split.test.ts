import { expect, test } from 'vitest';
import { diagnosisOf, withFix } from '../../../testing/source.js';

const CLUSTER = `
  resource "aws_eks_cluster" "shop" {
    tags = { Namespace = kubernetes_namespace_v1.web.id }
  }

  provider "kubernetes" {
    host = aws_eks_cluster.shop.endpoint
  }

  resource "kubernetes_namespace_v1" "web" {}
`;

test('writes a second root, and makes the first forget what left', async () => {
  const { files, after, fix } = await withFix('split-root', CLUSTER);
  expect(after.status).toBe('No cycles');
  expect(files.get('main.tf')).toMatch(
    /removed \{\s+from = kubernetes_namespace_v1.web\s+lifecycle \{\s+destroy = false/,
  );
  expect(files.get('main.tf')).toContain('output "shop_endpoint"');
  expect(files.get('workloads/main.tf')).toContain('host = var.shop_endpoint');
  const second = await diagnosisOf(files, { root: 'workloads' });
  expect(second).toMatchObject({ status: 'No cycles', diagnostics: [], counts: { resources: 1 } });
  expect(fix.costs.join()).toContain('`web_id` flows backwards');
  expect([...files.values()].join()).not.toContain('import {');
});
