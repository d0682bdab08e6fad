import { expect, test } from 'vitest';
import { analyse, filesOf } from '../../../testing/source.js';
import { applyEdits, chosenMove } from '../../index.js';

/** `textIn` has a folder's own files, with runs of white space made one. */
async function moved(source, addresses, intoRoot, root = '.') {
  const analysis = await analyse(filesOf(source), { root });
  const result = chosenMove(analysis, { addresses, intoRoot });
  const files = applyEdits(analysis.files, result.fix?.edits ?? []);
  const textIn = (folder) =>
    [...files]
      .filter(([path]) => path.replace(/\/?[^/]*$/, '') === folder)
      .map(([, text]) => text)
      .join('\n')
      .replace(/\s+/g, ' ');
  return { ...result, files, textIn, costs: result.fix?.costs.join('\n'), script: result.fix?.migration.script };
}

const CHAIN = `
  resource "random_pet" "base" {}
  resource "random_pet" "middle" {
    prefix = random_pet.base.id
  }
  resource "random_pet" "top" {
    prefix     = random_pet.middle.id
    depends_on = [random_pet.base]
  }
  output "base" { value = upper(random_pet.base.id) }
  output "both" { value = [random_pet.base.id, random_pet.top.id] }
`;

test('the upper layer leaves, with each output that needs it', async () => {
  const { textIn, costs } = await moved(CHAIN, ['random_pet.top'], 'app');
  expect(textIn('app')).toContain('prefix = var.middle_id }');
  expect(textIn('app')).toContain('output "both"');
  expect(textIn('')).toContain('output "base"');
  expect(costs).toContain('apply the first root and then `app`');
  expect(costs).toContain('What `random_pet.top` waited for');
});

test('the lower layer leaves, with the outputs that need nothing else', async () => {
  const { textIn, costs, script } = await moved(CHAIN, ['random_pet.base'], 'network');
  expect(textIn('')).toContain('output "both" { value = [var.base_id, random_pet.top.id] }');
  expect(textIn('network')).toContain('output "base"');
  expect(costs).toContain('apply `network` and then the first root');
  expect(costs).not.toMatch(/Warning|It assumes|no longer waits/);
  expect(script).toContain('hand_over "$second" . from-network.auto.tfvars.json');
});

test('roots that would need each other are refused, with advice that works', async () => {
  const { refusal, location, alsoMove } = await moved(CHAIN, ['random_pet.middle'], 'x');
  expect(refusal).toContain('would need each other');
  expect(location).toMatchObject({ line: 3 });
  expect((await moved(CHAIN, ['random_pet.middle', ...alsoMove], 'x')).fix).toBeDefined();
});

test('the advice passes over what cannot move', async () => {
  const source = `
    resource "local_file" "base" { filename = "a.txt" }
    resource "random_pet" "middle" { prefix = local_file.base.id }
    resource "random_pet" "a" { depends_on = [random_pet.middle] }
    resource "random_pet" "b" { prefix = random_pet.a.id }
  `;
  expect((await moved(source, ['random_pet.middle'], 'x')).alsoMove).toEqual(['random_pet.a', 'random_pet.b']);
});

test('a lookup that both layers read is in both, though it was asked to move', async () => {
  const source = `
    data "aws_region" "here" {}
    resource "random_pet" "a" { prefix = data.aws_region.here.id }
    resource "random_pet" "b" { prefix = "\${random_pet.a.id}\${data.aws_region.here.id}" }
  `;
  const { textIn } = await moved(source, ['random_pet.b', 'data.aws_region.here'], 'app');
  for (const folder of ['', 'app']) expect(textIn(folder)).toContain('data "aws_region" "here"');
});

const PET = 'resource "random_pet" "a" {}\n';
const CALLING = { 'main.tf': `${PET}module "m" { source = "./m" }\n`, 'm/main.tf': PET };
const TRIGGERED = `${PET}resource "random_pet" "b" {\nlifecycle { replace_triggered_by = [random_pet.a] }\n}\n`;

test.each([
  ['replace_triggered_by', TRIGGERED, 'random_pet.a', 'x', ['random_pet.b']],
  ['is inside a module', CALLING, 'module.m.random_pet.a', 'x', ['module.m']],
  ['is the source of `module.m`', CALLING, 'random_pet.a', 'm', []],
  ['Terragrunt', { 'main.tf': PET, 'terragrunt.hcl': '' }, 'random_pet.a', 'x', []],
  ['outside what was opened', PET, 'random_pet.a', '../x', []],
])('a move is refused with "%s"', async (reason, source, address, folder, alsoMove) => {
  expect(await moved(source, [address], folder)).toMatchObject({ refusal: expect.stringContaining(reason), alsoMove });
});

test('blocks keep the names of their files, and a module stays local from any folder', async () => {
  const source = { 'app/dns.tf': 'module "m" { source = "./m" }\n', 'app/main.tf': PET, 'app/m/main.tf': PET };
  expect((await moved(source, ['module.m'], '../dns', 'app')).files.get('dns/dns.tf')).toContain('"../app/m"');
  expect((await moved(source, ['module.m'], '..', 'app')).files.get('dns.tf')).toContain('"./app/m"');
});

const between = (ours, theirs, more = {}) =>
  moved({ 'a/main.tf': ours, 'b/main.tf': theirs, ...more }, ['aws_sqs_queue.q'], '../b', 'a');
const QUEUE = 'resource "aws_sqs_queue" "q" { name = local.name }\nlocals { name = var.env }\n';
const ENV = 'variable "env" { default = "prod" }\n';
const region = (name) => `provider "aws" { region = "${name}" }\n`;

test('a root that exists shares what it declares alike, and gets the rest', async () => {
  const required = 'terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws" }\n  }\n}\n';
  const { textIn, fix } = await between(`${required}# Which one.\n${ENV}${region('x')}${QUEUE}`, ENV + region('x'));
  expect(
    textIn('b')
      .match(/(variable|provider|locals|required_providers|resource) /g)
      .sort(),
  ).toEqual(['locals ', 'provider ', 'required_providers ', 'resource ', 'variable ']);
  expect(textIn('b')).toContain('# Which one. variable "env"');
  expect(fix.migration.scriptFile).toBe('b/move-state-aws-sqs-queue-q.sh');
  expect(fix.costs.join()).not.toContain('It assumes');
});

test.each([
  ['has another `aws_sqs_queue.q`', '', 'resource "aws_sqs_queue" "q" {}\n', {}],
  ['has another `local.name`', '', 'locals { name = "x" }\n', {}],
  ['has another `var.env`', '', 'variable "env" { default = "test" }\n', {}],
  ['has another value', '', ENV, { 'b/terraform.tfvars': 'env = "hidden"\n' }],
  ['configures the `aws` provider otherwise', region('x'), region('y'), {}],
  ['and this root has none', '', region('y'), {}],
  ['uses it without any', region('x'), 'resource "aws_vpc" "main" {}\n', {}],
  ['would act on', '', `${PET}moved {\nfrom = aws_sqs_queue.q\nto = aws_sqs_queue.r\n}\n`, {}],
])('a root that exists is refused with "%s"', async (reason, ours, theirs, more) => {
  const { refusal, location } = await between(ENV + QUEUE + ours, theirs, more);
  expect(refusal).toContain(reason);
  expect(refusal).not.toContain('hidden');
  expect(location).toBeDefined();
});

test('a second move uses the value that the first one handed over', async () => {
  const source = `${PET}resource "random_pet" "b" { prefix = random_pet.a.id }\nresource "random_pet" "c" { prefix = random_pet.a.id }\n`;
  const { files } = await moved(source, ['random_pet.b'], 'app');
  const { textIn } = await moved(files, ['random_pet.c'], 'app');
  expect(textIn('app').match(/variable "\w+"/g)).toEqual(['variable "a_id"']);
  expect(textIn('').match(/output "\w+"/g)).toEqual(['output "a_id"']);
});

test.each([
  ['its reader', 'app', '..', 'random_pet.b', ''],
  ['its source', '.', 'app', 'random_pet.a', 'app'],
])('a value is read directly once %s has moved', async (_, root, folder, address, joined) => {
  const { files } = await moved(
    `${PET}resource "random_pet" "b" { prefix = random_pet.a.id }\n`,
    ['random_pet.b'],
    'app',
  );
  const { textIn, costs } = await moved(files, [address], folder, root);
  expect(textIn(joined)).toContain('prefix = random_pet.a.id');
  expect(textIn(joined)).not.toMatch(/variable|removed/);
  expect(costs).not.toContain('It assumes');
});

const READER = `
data "terraform_remote_state" "a" {
  backend = "local"
  config  = { path = "../a/terraform.tfstate" }
}
resource "random_pet" "reader" { prefix = data.terraform_remote_state.a.outputs.name }
`;
const READ = { 'a/main.tf': `${PET}output "name" { value = random_pet.a.id }\n`, 'b/main.tf': READER };

test('a lookup of the other state gives way, and never reads its own', async () => {
  for (const { textIn } of [
    await moved(READ, ['random_pet.a'], '../b', 'a'),
    await moved(READ, ['random_pet.reader'], '../a', 'b'),
  ]) {
    expect(textIn('a') + textIn('b')).toContain('prefix = random_pet.a.id');
    expect(textIn('a') + textIn('b')).not.toContain('terraform_remote_state');
  }
});

test('an output that a third root reads stays where it is', async () => {
  const { textIn } = await moved(READ, ['random_pet.a'], 'base', 'a');
  expect(textIn('a')).toContain('output "name" { value = var.a_id }');
});

test('a lookup of a local state finds it from the new folder', async () => {
  const { textIn } = await moved(READ, ['random_pet.reader'], 'inner', 'b');
  expect(textIn('b/inner')).toContain('"../../a/terraform.tfstate"');
});

test('nothing moves down into a root if it needs what stays above', async () => {
  const files = { ...READ, 'b/more.tf': 'resource "random_pet" "c" { prefix = random_pet.reader.id }\n' };
  expect(await moved(files, ['random_pet.c'], '../a', 'b')).toMatchObject({ alsoMove: ['random_pet.reader'] });
});

const going = (body, type = 'terraform_data') => `${PET}resource "${type}" "goes" {\n${body}\n}\n`;
const archive = (path) =>
  `data "archive_file" "z" {\ntype = "zip"\nsource_dir = "src"\noutput_path = "${path}"\n}\n` +
  going('filename = data.archive_file.z.output_path', 'aws_lambda_function');
const movedGoes = (main, more = {}) => {
  const [, kind, type] = /(module|resource "(\w+)") "goes"/.exec(main);
  return moved({ 'main.tf': main, ...more }, [`${type ?? kind}.goes`], 'app');
};

test.each([
  ['would update', going('input = "${path.module}/x"')],
  ['would update', going('source = "./scripts/${random_pet.a.id}"', 'aws_s3_object')],
  ['would update', going('source = "site/index.html"', 'aws_s3_object')],
  ['would update', going('for_each = fileset(".", "*.html")\nsource = each.value', 'aws_s3_object')],
  ['would update', `${archive('z.zip')}output "hash" { value = filemd5("z.zip") }\n`],
  ['is given a relative path', `variable "key" { default = "id.pub" }\n${going('input = file(var.key)')}`],
  [
    'is given a relative path',
    `resource "local_file" "f" { filename = "\${path.module}/f" }\n${going('input = file(local_file.f.filename)')}`,
  ],
  ['would update', going('for_each = { a = "${path.module}/a" }\ninput = each.value')],
  ['is given a relative path', 'module "goes" {\nsource = "a/b/c"\nsource_path = "./src"\n}\n'],
  ['is given a relative path', 'module "goes" {\nsource = "a/b/c"\nsource_path = "${path.module}/src"\n}\n'],
  ['is given a relative path', `module "m" { source = "./m" }\n${going('input = file(module.m.motd)')}`],
  ['is given a relative path', 'module "goes" {\nsource = "./m"\nmotd = "motd.txt"\n}\n'],
  [
    'starts in its `working_dir`',
    going('provisioner "local-exec" {\nworking_dir = path.module\ncommand = "${path.module}/x.sh"\n}'),
  ],
])('a path is refused with "%s": %s', async (reason, main) => {
  const module = `variable "motd" {}\noutput "motd" { value = "\${path.module}/motd" }\n${going('input = file(var.motd)')}`;
  const { refusal, location } = await movedGoes(main, main.includes('"./m"') ? { 'm/main.tf': module } : {});
  expect(refusal).toContain(reason);
  expect(location).toBeDefined();
});

test.each([
  ['file("../${local.motd}")', `locals { motd = "motd.txt" }\n${going('input = file(local.motd)')}`],
  ['file("../${local.in.dir}/a")', `locals { in = { dir = "d" } }\n${going('input = file("${local.in.dir}/a")')}`],
  ['filemd5("../${each.value}")', going('for_each = fileset(path.module, "*.txt")\ninput = filemd5(each.value)')],
  ['input = local.in.name', `locals { in = { name = "n", dir = path.module } }\n${going('input = local.in.name')}`],
  ['file("../${each.value.at}")', going('for_each = { a = { at = "motd.txt" } }\ninput = file(each.value.at)')],
  ['file(var.key)', `variable "key" { default = "~/id.pub" }\n${going('input = file(var.key)')}`],
  ['["sh", "../x.sh"]', `data "external" "x" { program = ["sh", "x.sh"] }\n${going('input = data.external.x.result')}`],
  ['source_dir = "../src" output_path = "z.zip"', archive('z.zip')],
  ['output_path = "${path.module}/z.zip"', archive('${path.module}/z.zip')],
])('a path arrives as %s', async (expected, main) => {
  expect((await movedGoes(main, { 'motd.txt': 'hello\n' })).textIn('app')).toContain(expected);
});

test('an output may fail where the reference that it stands for did', async () => {
  const some = 'variable "n" { default = 1 }\nresource "random_pet" "some" { count = var.n }\n';
  expect((await movedGoes(some + going('input = random_pet.some[0].id'))).refusal).toBeUndefined();
});

test('a value is named after its key, and after its type where the attribute says little', async () => {
  const staying = 'resource "aws_vpc" "shop" {}\nresource "random_pet" "p" { for_each = toset(["x", "y"]) }\n';
  const { costs } = await movedGoes(staying + going('input = [aws_vpc.shop.id, random_pet.p["x"].id]'));
  expect(costs).toContain('`shop_vpc_id`, `p_x_id`');
});
