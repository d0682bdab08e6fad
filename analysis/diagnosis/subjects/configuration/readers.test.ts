import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../../testing/source.js';

const backend = (name) => `terraform {\n backend "gcs" {\n bucket = "states"\n prefix = "${name}"\n }\n }`;
const lookup = (name) =>
  `data "terraform_remote_state" "${name}" {\n backend = "gcs"\n config = { bucket = "states", prefix = "${name}" }\n }`;

const NETWORK = `
  resource "aws_vpc" "main" {}
  resource "aws_iam_role" "ci" { name = "ci" }
  output "vpc_id" { value = aws_vpc.main.id }
  output "role" { value = aws_iam_role.ci.arn }
  output "all" { value = { vpc = aws_vpc.main.id, zone = "a" } }
`;

const STATES = {
  'network/main.tf': `${backend('network')}${NETWORK}`,
  'cluster/main.tf': `
    ${backend('cluster')}
    ${lookup('network')}
    locals { net = data.terraform_remote_state.network.outputs }
    resource "terraform_data" "nodes" {
      triggers_replace = local.net.vpc_id
      lifecycle { prevent_destroy = true }
    }
    resource "terraform_data" "zoned" { triggers_replace = local.net.all.zone }
    resource "terraform_data" "access" { triggers_replace = local.net.role }
    output "id" { value = terraform_data.nodes.id }
  `,
  'app/main.tf': `
    ${lookup('cluster')}
    resource "terraform_data" "pods" { input = data.terraform_remote_state.cluster.outputs.id }
  `,
};

const readersOf = async (source, ...replace) =>
  (await diagnosisOf(source, { root: 'network', replace })).impact.readers;
const verdicts = (readers) =>
  readers.map(({ root, effects }) => [root, ...effects.map(({ id, effect }) => `${id} ${effect}`)]);

test('follows a new id from root to root, and only into what reads it', async () => {
  const readers = await readersOf(STATES, 'aws_vpc.main');
  expect(verdicts(readers)).toEqual([
    ['cluster', 'terraform_data.nodes replaced'],
    ['app', 'terraform_data.pods changed'],
  ]);
  expect(readers[0]).toMatchObject({ certain: true, preventDestroy: [{ id: 'terraform_data.nodes', certain: true }] });
  expect(readers[1].reads).toMatchObject([{ root: 'cluster', output: 'id', location: { file: 'app/main.tf' } }]);
});

test('a value that may come back the same only may change its readers', async () => {
  expect(verdicts(await readersOf(STATES, 'aws_iam_role.ci'))).toEqual([
    ['cluster', 'terraform_data.access may-change'],
  ]);
});

test('a match that is only possible makes nothing sure', async () => {
  const [reader] = await readersOf({ ...STATES, 'twin/main.tf': backend('network') }, 'aws_vpc.main');
  expect(reader.certain).toBe(false);
  expect(verdicts([reader])[0]).toContain('terraform_data.nodes may-change');
});

test('follows `tfe_outputs`', async () => {
  const source = {
    'network/main.tf': `terraform {\n cloud {\n organization = "acme"\n workspaces { name = "net" }\n }\n }${NETWORK}`,
    'app/main.tf': `
      data "tfe_outputs" "net" {
        organization = "acme"
        workspace    = "net"
      }
      resource "terraform_data" "pods" { triggers_replace = data.tfe_outputs.net.nonsensitive_values.vpc_id }
    `,
  };
  expect(verdicts(await readersOf(source, 'aws_vpc.main'))).toEqual([['app', 'terraform_data.pods replaced']]);
});

test("follows a unit's inputs, and names a unit whose module is not here", async () => {
  const dependency = 'dependency "net" { config_path = "../network" }';
  const source = {
    'network/terragrunt.hcl': '',
    'network/main.tf': NETWORK,
    'app/terragrunt.hcl': `${dependency}\ninputs = { vpc = dependency.net.outputs.vpc_id, role = dependency.net.outputs.role }`,
    'app/main.tf': `
      variable "vpc" {}
      variable "role" {}
      resource "terraform_data" "pods" { triggers_replace = var.vpc }
      resource "terraform_data" "access" { triggers_replace = var.role }
    `,
    'remote/terragrunt.hcl': `terraform { source = "tfr:///a/b/c" }\n${dependency}\ninputs = dependency.net.outputs`,
  };
  const readers = await readersOf(source, 'aws_vpc.main');
  expect(verdicts(readers).sort()).toEqual([['app', 'terraform_data.pods replaced'], ['remote']]);
  expect(readers.find(({ root }) => root === 'remote').isPartial).toBe(true);
});

test('a resource of another root may hold what is replaced', async () => {
  const source = {
    'network/main.tf': `
      ${backend('network')}
      resource "aws_security_group" "app" {}
      resource "aws_security_group" "unread" {}
      output "group" { value = aws_security_group.app.id }
      output "unread" { value = aws_security_group.unread.id }
    `,
    'app/main.tf': `
      ${lookup('network')}
      locals { group = data.terraform_remote_state.network.outputs.group }
      resource "aws_instance" "web" { vpc_security_group_ids = [local.group] }
      resource "aws_ssm_parameter" "note" { description = local.group }
    `,
  };
  const [{ holds }] = await readersOf(source, 'aws_security_group.app', 'aws_security_group.unread');
  expect(holds).toMatchObject([{ id: 'aws_security_group.app', users: ['aws_instance.web'] }]);
});
