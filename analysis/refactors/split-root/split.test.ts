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

test('a moved path is rebased, and a name that only looks like one is kept', async () => {
  const { text, fix } = await withFix(
    'split-root',
    `${CLUSTER}
  locals { filename = "motd.txt" }

  data "archive_file" "code" {
    type        = "zip"
    output_path = "code.zip"
    source {
      filename = "index.js"
      content  = file("\${path.module}/\${local.filename}")
    }
  }

  data "local_file" "banner" { filename = "banner.txt" }

  resource "kubernetes_config_map_v1" "code" {
    data = { hash = data.archive_file.code.output_md5, banner = data.local_file.banner.content }
  }
`,
  );
  expect(text).toContain('output_path = "../code.zip"');
  expect(text).toContain('filename = "../banner.txt"');
  expect(text).not.toMatch(/\.\.\/(index\.js|motd\.txt)/);
  expect(fix.costs.join()).toMatch(/Check the paths in .*`local\.filename`/);
});

test('the imports are for the instances that the given variables make', async () => {
  const source = `${CLUSTER}
  variable "teams" {
    type    = set(string)
    default = ["default"]
  }

  resource "kubernetes_namespace_v1" "team" { for_each = var.teams }
`;
  const { fix } = await withFix(
    'split-root',
    { 'main.tf': source, 'prod.tfvars': 'teams = ["search"]' },
    { variables: [{ file: 'prod.tfvars' }] },
  );
  expect(fix.migration.code).toContain('team["search"]');
  expect(fix.migration.code).not.toContain('team["default"]');
});
