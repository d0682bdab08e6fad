import { expect, test } from 'vitest';
import { filesOf } from '../../testing/source.js';
import { buildConfiguration, createModuleLoader, findRoots } from './index.js';

const edgesOf = (source) =>
  buildConfiguration(filesOf(source)).graph.edges.map(({ from, to, kind }) => `${from.id} ${kind} ${to.id}`);

test('has one edge for each kind that joins a pair', () => {
  expect(
    edgesOf('resource "a_b" "x" {}\nresource "a_b" "y" {\n v = [a_b.x.id, a_b.x.arn]\n depends_on = [a_b.x]\n}'),
  ).toEqual([
    'a_b.y implicit a_b.x',
    'a_b.y explicit a_b.x',
    'a_b.x provider provider["registry.terraform.io/hashicorp/a"]',
    'a_b.y provider provider["registry.terraform.io/hashicorp/a"]',
  ]);
});

test('gives an undeclared reference a warning and a placeholder', () => {
  const { graph, diagnostics } = buildConfiguration(filesOf('locals { a = aws_vpc.gone.id }'));
  expect(graph.byId.get('aws_vpc.gone')).toMatchObject({ kind: 'resource', missing: 'declaration' });
  expect(diagnostics).toMatchObject([{ severity: 'warning' }]);
});

test('lets a .tofu file replace its .tf namesake', () => {
  const { graph } = buildConfiguration(filesOf({ 'main.tf': 'locals { a = 1 }', 'main.tofu': 'locals { b = 1 }' }));
  expect(graph.nodes.map(({ id }) => id)).toEqual(['local.b']);
});

test('reuses a module only while the same files count, with the same text', () => {
  const files = { 'a.tf': 'locals { a = 1 }', 'a.tofu': 'locals { b = 1 }', 'c.tf': 'locals { c = 1 }' };
  const { modules } = buildConfiguration(filesOf(files));
  const rebuilt = (source) => buildConfiguration(filesOf(source), '.', modules);
  const idsOf = (source) => rebuilt(source).graph.nodes.map(({ id }) => id);
  expect(rebuilt(files).root.module).toBe(modules.get('.'));
  expect(idsOf({ ...files, 'c.tf': 'locals { d = 1 }' })).toEqual(['local.b', 'local.d']);
  const otherHidden = { 'a.tofu': files['a.tofu'], 'c.tf': files['c.tf'], 'c.tofu': 'locals { e = 1 }' };
  expect(idsOf(otherHidden)).toEqual(['local.b', 'local.e']);
});

test('follows downloaded modules through the manifest', () => {
  const edges = edgesOf({
    'main.tf': 'module "vpc" { source = "acme/vpc/aws" }\nlocals { id = module.vpc.id }',
    '.terraform/modules/modules.json':
      '{"Modules":[{"Key":"","Dir":"."},{"Key":"vpc","Dir":".terraform/modules/vpc"}]}',
    '.terraform/modules/vpc/main.tf': 'output "id" { value = 1 }',
  });
  expect(edges).toContain('local.id implicit module.vpc.output.id');
});

test('takes the folders that nothing calls as roots', () => {
  const call = 'module "m" { source = "../../shared" }';
  const files = filesOf({ 'envs/dev/main.tf': call, 'envs/prod/main.tf': call, 'shared/main.tf': '' });
  expect(findRoots(createModuleLoader(files))).toEqual(['envs/dev', 'envs/prod']);
});

test('takes "//" in a nested block of JSON for a comment', () => {
  const json = { data: { a_b: { x: { part: [{ '//': '${local.gone}', content: 'x' }] } } } };
  expect(buildConfiguration(filesOf({ 'main.tf.json': JSON.stringify(json) })).diagnostics).toEqual([]);
});

test('a build that reuses modules is the same as a fresh one, however often it is repeated', () => {
  const module = `
    variable "in" {}
    resource "terraform_data" "a" { input = [var.in, var.in] }
    resource "terraform_data" "b" { depends_on = [terraform_data.a] }
    output "id" { value = terraform_data.b.id }
  `;
  const root = `
    locals { id = "x" }
    import {
      to = terraform_data.kept
      id = local.id
    }
    resource "terraform_data" "kept" { input = local.id }
    module "one" { source = "./m" }
    module "two" {
      source = "./m"
      in     = [module.one.id, module.one.id]
    }
  `;
  const sitedEdges = ({ graph }) =>
    graph.edges.map(({ from, to, kind, sites }) => [from.id, to.id, kind, sites.map(({ start }) => start)]);
  let { modules } = buildConfiguration(filesOf({ 'main.tf': root, 'm/main.tf': module }));
  for (const added of ['', '', 'locals { more = 1 }\n']) {
    const files = filesOf({ 'main.tf': added + root, 'm/main.tf': module });
    const again = buildConfiguration(files, '.', modules);
    expect(sitedEdges(again)).toEqual(sitedEdges(buildConfiguration(files)));
    ({ modules } = again);
  }
});
