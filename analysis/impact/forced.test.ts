import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const impactOf = async (source, options) => (await diagnosisOf(source, options)).impact;
const verdicts = ({ effects }) => Object.fromEntries(effects.map(({ id, effect }) => [id, effect]));
const effectAt = ({ effects }, wanted) => effects.find(({ id }) => id === wanted);

const NETWORK = `
  variable "range" { default = "10.0.0.0/16" }
  resource "aws_vpc" "main" { cidr_block = var.range }
  resource "aws_subnet" "a" { vpc_id = aws_vpc.main.id }
  resource "aws_instance" "web" {
    subnet_id = aws_subnet.a.id
    lifecycle { prevent_destroy = true }
  }
  resource "aws_ssm_parameter" "subnet" { description = aws_subnet.a.id }
`;

test('an unknown value for a flagged argument replaces, and that is followed on', async () => {
  const impact = await impactOf(NETWORK, { replace: ['aws_vpc.main'] });
  expect(verdicts(impact)).toMatchObject({ 'aws_subnet.a': 'replaced', 'aws_instance.web': 'replaced' });
  expect(effectAt(impact, 'aws_subnet.a').explanation).toContain('That forces a replacement.');
  expect(impact.preventDestroy).toEqual([{ id: 'aws_instance.web', certain: true }]);
});

test('a known value makes a replacement likely, and all that follows from it', async () => {
  const impact = await impactOf(NETWORK, { change: ['var.range'] });
  for (const id of ['aws_vpc.main', 'aws_subnet.a', 'aws_instance.web'])
    expect(effectAt(impact, id)).toMatchObject({ effect: 'replaced', likely: true });
  expect(effectAt(impact, 'aws_vpc.main').explanation).toContain('That likely forces a replacement.');
  expect(impact.preventDestroy).toEqual([{ id: 'aws_instance.web', certain: false }]);
});

test('an argument with no flag is likely updated, and never surely', async () => {
  const { effect, inPlace, explanation } = effectAt(
    await impactOf(NETWORK, { replace: ['aws_vpc.main'] }),
    'aws_ssm_parameter.subnet',
  );
  expect([effect, inPlace]).toEqual(['changed', false]);
  expect(explanation).toContain('It is likely updated in place.');
});

test('what a replaced object has from its own arguments replaces nothing', async () => {
  const source = `
    resource "aws_iam_role" "named" { name = "app" }
    resource "aws_iam_role" "prefixed" { name_prefix = "app" }
    resource "aws_iam_role_policy_attachment" "same" { role = aws_iam_role.named.name }
    resource "aws_iam_role_policy_attachment" "other" { role = aws_iam_role.prefixed.name }
  `;
  expect(verdicts(await impactOf(source, { replace: ['aws_iam_role.named', 'aws_iam_role.prefixed'] }))).toMatchObject({
    'aws_iam_role_policy_attachment.same': 'goes-with-container',
    'aws_iam_role_policy_attachment.other': 'replaced',
  });
});

test('inside a block, only the flagged argument replaces', async () => {
  const source = `
    resource "random_pet" "new" {}
    resource "kubernetes_config_map_v1" "renamed" {
      metadata { name = random_pet.new.id }
    }
    resource "kubernetes_config_map_v1" "labelled" {
      metadata {
        name   = "fixed"
        labels = { pet = random_pet.new.id }
      }
    }
    resource "kubernetes_config_map_v1" "ignoring" {
      metadata { name = random_pet.new.id }
      lifecycle { ignore_changes = [metadata[0].name] }
    }
  `;
  const impact = await impactOf(source, { replace: ['random_pet.new'] });
  expect(verdicts(impact)).toMatchObject({
    'kubernetes_config_map_v1.renamed': 'replaced',
    'kubernetes_config_map_v1.labelled': 'changed',
    'kubernetes_config_map_v1.ignoring': 'ignored',
  });
  expect(effectAt(impact, 'kubernetes_config_map_v1.renamed').explanation).toContain('`metadata.name` forces');
});

test("another provider's type of the same name has no flags", async () => {
  const source = `
    terraform {
      required_providers {
        aws = { source = "acme/aws" }
      }
    }
    resource "random_pet" "new" {}
    resource "aws_subnet" "a" { vpc_id = random_pet.new.id }
  `;
  const { explanation } = effectAt(await impactOf(source, { replace: ['random_pet.new'] }), 'aws_subnet.a');
  expect(explanation).toContain('The provider decides');
});

test('an instance takes another security group in place', async () => {
  const source = `
    resource "aws_security_group" "app" {}
    resource "aws_instance" "web" { vpc_security_group_ids = [aws_security_group.app.id] }
    resource "aws_ssm_parameter" "host" { description = aws_instance.web.id }
  `;
  const impact = await impactOf(source, { replace: ['aws_security_group.app'] });
  expect(effectAt(impact, 'aws_instance.web')).toMatchObject({ effect: 'changed', inPlace: true });
  expect(verdicts(impact)['aws_ssm_parameter.host']).toBe('waits');
});
