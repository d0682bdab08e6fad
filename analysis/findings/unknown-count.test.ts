import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

const repeated = (argument) => `
  resource "terraform_data" "first" {}
  resource "terraform_data" "second" { ${argument} }
`;

test.each([
  'count = length(terraform_data.first.id)',
  'for_each = toset([terraform_data.first.id])',
  'for_each = terraform_data.first.id == "" ? {} : { one = 1 }',
  'for_each = terraform_data.first.id == "" ? [] : toset(["one"])',
  'count = length(terraform_data.first.id == "" ? [] : [1])',
])('fires on %s', async (argument) => {
  const [finding] = await findingsOf('unknown-count', repeated(argument));
  expect(finding.severity).toBe('error');
  expect(finding.chain.at(-1).node).toBe('terraform_data.first');
  expect(await findingsOf('unknown-count', repeated(argument), { scenario: 'steady' })).toEqual([]);
});

test.each(['count = length([terraform_data.first.id])', 'for_each = { one = terraform_data.first.id }'])(
  'is silent on %s',
  async (argument) => {
    expect(await findingsOf('unknown-count', repeated(argument))).toEqual([]);
  },
);

test("is silent on a certificate's validation options, which the provider lists during plan", async () => {
  const source = `
    resource "aws_acm_certificate" "site" { domain_name = "example.com" }
    resource "aws_route53_record" "proof" {
      for_each = { for option in aws_acm_certificate.site.domain_validation_options : option.domain_name => option }
    }
  `;
  expect(await findingsOf('unknown-count', source)).toEqual([]);
});

const TYPED = `
  resource "terraform_data" "text" { input = "a" }
  resource "terraform_data" "list" { input = tolist(["a"]) }
  resource "terraform_data" "map" { input = tomap({ a = "b" }) }
  resource "terraform_data" "object" { input = { pair = ["x", "y"], size = 1 } }
  locals {
    id     = terraform_data.text.id
    text   = terraform_data.text.output
    list   = terraform_data.list.output
    map    = terraform_data.map.output
    object = terraform_data.object.output
  }
`;

const findingsWhen = (condition) =>
  findingsOf('unknown-count', `${TYPED}  resource "terraform_data" "counted" { count = ${condition} ? 1 : 0 }\n`);

test.each([
  'can(tolist(local.id))',
  'can(keys(local.list))',
  'can(local.id[0])',
  'can(local.list.name)',
  'can(local.object.absent)',
  'can(upper(local.map))',
  'can(local.list + 1)',
  'can([for each in local.id : each])',
  'can(coalesce(local.map, true))',
  'try(local.id.name, "") == ""',
  'local.id == []',
  'local.id == 1',
  'local.list == []',
  'local.map != {}',
  'local.id != null',
  'upper(local.text) != null',
  'coalesce(local.text) != null',
  'length(local.object) > 0',
  'length(local.object.pair) > 0',
  'length(keys(local.object)) > 0',
  'length(values(local.object)) > 0',
  'length(merge(local.object, {})) > 0',
  'length(concat(local.object.pair, [])) > 0',
  'length(regex("(a)(b)", local.id)) > 0',
  'length("a-${local.id}") > 0',
  'length(formatlist("%s", local.id)) > 0',
  'startswith(local.id, "")',
  'length(local.id == "" ? ["a"] : ["b"]) == 1',
  'length(local.id == "" ? tolist(["a"]) : tolist(["a", "b"])) > 0',
  'length((local.id == "" ? tolist(["a"]) : tolist(["a", "b"]))[*]) > 0',
  'length(sort(local.id == "" ? tolist(["a"]) : tolist(["a", "b"]))) > 0',
  'length((local.id == "" ? {} : { a = 1 })[*]) > 0',
  '(local.id == "" ? {} : { a = 1 }) != null',
])('is silent on %s, which Terraform knows from types', async (condition) => {
  expect(await findingsWhen(condition)).toEqual([]);
});

test.each([
  'can(local.id)',
  'can(regex("a", local.id))',
  'can(local.list[0])',
  'can(local.map.name)',
  'try(local.object.size, 0) > 0',
  'try(local.list[0], "") != ""',
  'local.id == ""',
  'local.text != null',
  'local.object.size == 1',
  'lower(local.id) == "a"',
  'coalesce(local.text, "a") == "a"',
  'one(local.list) == "a"',
  'lookup(local.map, "a", "") == "a"',
  'length(local.list) > 0',
  'length(local.list) >= 0',
  'length(keys(local.map)) > 0',
  'length(concat(local.list, tolist(["a"]))) > 0',
  'length([for each in local.list : each]) > 0',
  'length(jsondecode(local.id)) > 0',
  'contains([], local.id)',
])('fires on %s, which types do not settle', async (condition) => {
  expect(await findingsWhen(condition)).toMatchObject([{ severity: 'error' }]);
});

const WITH_DEFAULTS = 'provider "aws" {\n default_tags { tags = { team = "a" } }\n}';

test.each([
  ['aws_vpc', '', '', 'error'],
  ['aws_vpc', 'tags = {}', 'provider "aws" {}', 'error'],
  ['aws_vpc', 'tags = { a = null }', '', 'error'],
  ['aws_vpc', 'tags = { a = "", b = "b" }', WITH_DEFAULTS, 'error'],
  ['aws_vpc', 'tags = { a = "a" }', '', undefined],
  ['aws_vpc', '', WITH_DEFAULTS, undefined],
  ['aws_vpc', 'tags = var.tags', 'variable "tags" {}', undefined],
  ['aws_vpc_security_group_ingress_rule', '', '', undefined],
])('the `tags_all` of %s with %j and %j gives %s', async (type, tags, others, severity) => {
  const source = `resource "${type}" "a" { ${tags} }\nresource "terraform_data" "b" { for_each = ${type}.a.tags_all }\n${others}`;
  const [finding] = await findingsOf('unknown-count', source);
  expect(finding?.severity).toBe(severity);
});
