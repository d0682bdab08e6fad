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
  expect(fix.costs.join()).toContain('`web_namespace_id` flows backwards');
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

const USES_VARIABLES = (...names) => `
  ${names.map((name) => `variable "${name}" {}`).join('\n  ')}
  resource "kubernetes_config_map_v1" "settings" {
    data = { ${names.map((name) => `${name} = var.${name}`).join(', ')} }
  }
`;
const ENDPOINT_AS = (name) => `  output "${name}" { value = aws_eks_cluster.shop.endpoint }\n`;

test.each([
  ['an output that is there', ENDPOINT_AS('url'), 'url'],
  ["no output that has a variable's name", USES_VARIABLES('url') + ENDPOINT_AS('url'), 'shop_endpoint'],
  ['no output whose name a variable may not have', ENDPOINT_AS('source'), 'shop_endpoint'],
  ['a name that no variable has', USES_VARIABLES('shop_endpoint', 'shop_endpoint_value'), 'shop_endpoint_value_2'],
])('a value crosses through %s', async (_, more, name) => {
  const { files } = await withFix('split-root', CLUSTER + more);
  expect(files.get('workloads/main.tf')).toContain(`host = var.${name}\n`);
  expect(files.get('main.tf')).toContain(`output "${name}"`);
  expect(await diagnosisOf(files, { root: 'workloads' })).toMatchObject({ diagnostics: [] });
});

test('a value that flows backwards does not take the name of an output that moves', async () => {
  const { files } = await withFix(
    'split-root',
    `${CLUSTER}  output "web_namespace_id" { value = [kubernetes_namespace_v1.web.id] }`,
  );
  expect(files.get('workloads/outputs.tf').match(/output "\w+"/g)).toEqual([
    'output "web_namespace_id"',
    'output "web_namespace_id_value"',
  ]);
  expect(files.get('main.tf')).toContain('Namespace = var.web_namespace_id_value');
});

const reading = (code, more = '') => `
  resource "aws_eks_cluster" "shop" {}
  provider "kubernetes" { host = aws_eks_cluster.shop.endpoint }
  resource "kubernetes_config_map_v1" "web" { data = { value = ${code} } }
  ${more}
`;

test('each alias has a fix and a folder of its own', async () => {
  const source = ['blue', 'green'].map(
    (alias) => `
resource "aws_eks_cluster" "${alias}" {}
provider "kubernetes" {
  alias = "${alias}"
  host  = aws_eks_cluster.${alias}.endpoint
}
resource "kubernetes_namespace_v1" "${alias}" { provider = kubernetes.${alias} }
`,
  );
  const { findings } = await diagnosisOf(source.join(''));
  const fixes = findings.flatMap((finding) => finding.fixes).filter(({ kind }) => kind === 'split-root');
  expect(fixes.map(({ id }) => id)).toEqual(['split-root:kubernetes.blue', 'split-root:kubernetes.green']);
  expect(fixes[1].title).toContain('`workloads-green`');
});

test('the migration is a script that runs before any apply, and imports nothing', async () => {
  const { migration } = (await withFix('split-root', CLUSTER)).fix;
  expect(migration.code).toBeUndefined();
  expect(migration.script).toContain('objects=(kubernetes_namespace_v1.web)');
  expect(migration.steps[0]).toContain('let no pipeline apply until the script has run');
});

test('the script reads the variable files that the diagnosis was given', async () => {
  const files = { 'main.tf': reading('var.team', 'variable "team" {}'), 'my prod.tfvars': 'team = "search"' };
  const { fix, text } = await withFix('split-root', files, { variables: [{ file: 'my prod.tfvars' }] });
  expect(fix.migration.script).toContain("files=('my prod.tfvars')");
  expect(fix.migration.script).not.toContain('search');
  expect(text.match(/search/g)).toHaveLength(1);
});

test('without `removed` blocks, the steps say that an early apply destroys', async () => {
  const { text, fix } = await withFix('split-root', `${CLUSTER}  terraform { required_version = "~> 1.5.0" }`);
  expect(text).not.toContain('removed {');
  expect(fix.migration.steps[0]).toContain('an apply would destroy');
});

test('a file that the move would replace stays, and gets its content from the second root', async () => {
  const file = 'resource "local_file" "id" {\n filename = "id.txt"\n content = kubernetes_config_map_v1.web.id\n}';
  const { files } = await withFix('split-root', reading('1', file));
  expect(files.get('main.tf')).toMatch(/filename += "id.txt"\s+content += var.web_config_map_id/);
});

test('a value from a module that is not at hand crosses, and the script checks its mark', async () => {
  const { fix } = await withFix('split-root', reading('module.eks.name', 'module "eks" { source = "a/b/c" }'));
  expect(fix.migration.script).toMatch(/^check_mark .* eks_name module.eks.name$/m);
});

test('a path that an object holds is said to change, and not also assumed to stay', async () => {
  const notebook = 'resource "kubernetes_notebook" "a" { source = "${path.module}/a.py" }\n';
  const { fix } = await withFix('split-root', CLUSTER + notebook);
  expect(fix.costs.filter((cost) => cost.includes('kubernetes_notebook.a'))).toEqual([
    expect.stringContaining('the next plan shows as a change'),
  ]);
});

test('the second root does not go into a folder that holds other files', async () => {
  const { fix } = await withFix('split-root', { 'main.tf': CLUSTER, 'workloads/app.yaml': 'a: b\n' });
  expect(fix.migration.scriptFile).toBe('workloads-2/move-state.sh');
});

test('no root is offered that would take dozens of values', async () => {
  const names = Array.from({ length: 30 }, (_, i) => `q${i}`);
  const queues = names.map((name) => `resource "aws_sqs_queue" "${name}" {}`).join('\n');
  const source = reading(`join(",", [${names.map((name) => `aws_sqs_queue.${name}.url`).join(', ')}])`, queues);
  await expect(withFix('split-root', source)).rejects.toThrow('No split-root');
});
