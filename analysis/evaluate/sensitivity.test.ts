import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const MODULE = `
  variable "given" { type = object({ a = list(string) }) }
  output "passed" { value = var.given.a[0] }
`;

/** Uses the value in each way that has a message quote it. */
const usesOf = (expression) => `
  locals { v = ${expression} }
  data "local_file" "key" { filename = { a = "x" }[local.v] }
  data "local_file" "lookup" { filename = lookup({ a = "x" }, local.v) }
  data "local_file" "path" { filename = file(local.v) == "" ? timestamp() : "x" }
  data "local_file" "set" { filename = length(fileset(".", local.v)) > 0 ? timestamp() : "x" }
  data "local_file" "race" { filename = "out/\${local.v}" }
  resource "terraform_data" "build" {
    provisioner "local-exec" { command = "echo hi > out/\${local.v}" }
  }
`;

async function isQuoted(source, others = {}) {
  return /hunter|retnuh|aHVudGVy/i.test(JSON.stringify(await diagnosisOf({ 'main.tf': source, ...others })));
}

test.each([
  'var.s',
  '"a-${upper(var.s)}"',
  'strrev(var.s)',
  'base64encode(var.s)',
  'true ? var.s : "b"',
  'var.s == "x" ? "b" : "hunter"',
  'try({}.a, var.s)',
  'keys({ (var.s) = 1 })[0]',
  '[for key, _ in { (var.s) = 1 } : key][0]',
  '[for each in [{ a = var.s }] : each.a][0]',
  '([{ a = var.s }][*].a)[0]',
  'jsondecode(jsonencode({ a = var.s })).a',
  'yamldecode("a: ${var.s}").a',
  'one(toset([var.s]))',
  'format("%s", [var.s]...)',
  'templatestring("$${x}", { x = var.s })',
  'templatestring("$${{ a = 1 }.${var.s}}", {})',
  '[for key, _ in { (var.s) = 1 } : { a = 1 }[key]][0]',
  'terraform_data.holder.input',
  'terraform_data.each["a"].input',
  'module.m.passed',
])('%s is quoted only where the variable is not sensitive', async (expression) => {
  const source = (isSensitive) => `
    variable "s" { sensitive = ${isSensitive} }
    resource "terraform_data" "holder" { input = var.s }
    resource "terraform_data" "each" {
      for_each = { a = var.s }
      input    = each.value
    }
    module "m" {
      source = "./m"
      given  = { a = [var.s] }
    }
    ${usesOf(expression)}`;
  const others = { 'terraform.tfvars': 's = "hunter"', 'm/main.tf': MODULE };
  expect(await isQuoted(source(false), others)).toBe(true);
  expect(await isQuoted(source(true), others)).toBe(false);
});

const calling = (module) => [
  `module "m" {\n source = "./m"\n given = "hunter"\n}\n${usesOf('module.m.passed')}`,
  { 'm/main.tf': module },
];

test.each([
  ['a call of sensitive()', usesOf('sensitive("hunter")'), {}],
  ['an ephemeral default', `variable "s" {\n ephemeral = true\n default = "hunter"\n}\n${usesOf('var.s')}`, {}],
  [
    'a sensitive output',
    ...calling('variable "given" {}\noutput "passed" {\n value = var.given\n sensitive = true\n}'),
  ],
  ['a sensitive input', ...calling('variable "given" { sensitive = true }\noutput "passed" { value = var.given }')],
  ['the text of a variable file', usesOf('file("terraform.tfvars")'), { 'terraform.tfvars': '# hunter' }],
  ['the text of a binary file', usesOf('file("data.bin")'), { 'data.bin': '\u0001\u0002hunter' }],
  ['a syntax error in a variable file', 'variable "s" {}', { 'terraform.tfvars': 's = "a" hunter' }],
  ['a syntax error in a binary file', 'variable "s" {}', { 'other.tf': 'a = 1 hunter\0' }],
  [
    'a sensitive part of a module source',
    'variable "s" {\n sensitive = true\n default = "hunter"\n}\nmodule "m" { source = "git::https://${var.s}@example.test/m" }',
    {},
  ],
])('%s is not quoted', async (_, source, others) => {
  expect(await isQuoted(source, others)).toBe(false);
});

test('a value stays quotable beside a sensitive one', async () => {
  const source = `variable "s" {\n sensitive = true\n default = "a"\n}\nlocals { other = var.s }\n${usesOf('"hunter"')}`;
  expect(await isQuoted(source)).toBe(true);
});
