import { describe, expect, test } from 'vitest';
import { block, call, moving, output, resource, variable } from '../../../../testing/moves.js';

const NEW = 'modules/x/main.tf';
const INTO = 'terraform_data.a --into module.x';
const pets = block('resource "random_pet" "web"', 'count = var.n') + variable('n', 'type = number');

describe('into a new module', () => {
  test('a block goes with its comments and its own locals, and values cross both ways', async () => {
    const { code, safety, costs } = await moving(
      variable('env', 'description = "The stage."', 'type = string', 'nullable = false') +
        block('locals', '# Of all names.', 'prefix = "app-${var.env}"', 'shared = 1') +
        '# Why it is here.\n' +
        resource('a', 'input = [local.prefix, local.shared] # beside') +
        resource('b', 'input = [terraform_data.a.id, local.shared]'),
      INTO,
    );
    expect({ safety, costs }).toEqual({ safety: 'safe', costs: [] });
    expect(code('main.tf')).toContain('module "x" { source = "./modules/x" env = var.env shared = local.shared }');
    expect(code('main.tf')).toContain('input = [module.x.a_id, local.shared]');
    expect(code('main.tf')).not.toContain('prefix');
    expect(code(NEW)).toContain('variable "env" { description = "The stage." type = string nullable = false }');
    expect(code(NEW)).toContain('# Of all names. prefix = "app-${var.env}" } # Why it is here. resource');
    expect(code(NEW)).toContain('[local.prefix, var.shared] # beside');
  });

  test.each([
    ['input = random_pet.web[*].id', 'any', 'input = var.web_pet_ids'],
    ['input = join(",", random_pet.web[*].id)', 'list(string)', 'join(",", var.web_pet_ids)'],
    ['input = try(random_pet.web[0].length, 0)', 'list(number)', 'try(var.web_pet_lengths[0], 0)'],
    ['input = random_pet.web.*.id[0]', 'list(string)', 'input = var.web_pet_ids[0]'],
    ['input = random_pet.web', 'any', 'input = var.web_pets'],
  ])('a type converts nothing that %s can tell', async (line, type, reading) => {
    const { code, safety } = await moving(pets + resource('a', line), INTO);
    expect(safety).toBe('safe');
    expect(code(NEW)).toContain(`type = ${type} }`);
    expect(code(NEW)).toContain(reading);
  });

  test('only what is sensitive as a whole says so, and what is ephemeral does', async () => {
    const { code } = await moving(
      variable('key', 'sensitive = true') +
        variable('token', 'ephemeral = true') +
        block('locals', 'both = { key = var.key, name = "x" }') +
        resource('a', 'input = [var.key, local.both]', 'provisioner "local-exec" { command = var.token }') +
        resource('b', 'input = local.both'),
      INTO,
    );
    expect(code(NEW).match(/sensitive = true/g)).toHaveLength(1);
    expect(code(NEW)).toMatch(/variable "token" {[^}]* ephemeral = true }/);
  });

  test('a stored path keeps its spelling, and a file is found from the new folder', async () => {
    const { code } = await moving(
      resource(
        'a',
        'input = ["${path.module}/out", fileexists("${path.module}/in")]',
        'provisioner "local-exec" {\nwhen = destroy\ncommand = "${path.module}/bye"\n}',
      ),
      INTO,
    );
    expect(code('main.tf')).toContain('root_module_path = path.module');
    expect(code(NEW)).toContain('["${var.root_module_path}/out", fileexists("${path.module}/../../in")]');
    expect(code(NEW)).toContain('"${path.module}/../../bye"');
  });

  test('it follows the habits of its folder, and takes no folder that is there', async () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const { files } = await moving(
      {
        'main.tofu': `\uFEFF${crlf(resource('a', 'input = var.v'))}`,
        'vars.tofu': crlf(variable('v')),
        'outputs.tofu': crlf(output('o', 'terraform_data.a.id')),
        'modules/x/main.tf': resource('other'),
      },
      INTO,
      { root: '.' },
    );
    const made = [...files.keys()].filter((path) => path.startsWith('modules/x-2/'));
    expect(made.sort()).toEqual(['main', 'outputs', 'vars'].map((name) => `modules/x-2/${name}.tofu`));
    for (const path of [...made, 'main.tofu']) expect(files.get(path)).not.toMatch(/[^\r]\n/);
    expect(files.get('main.tofu')).toMatch(/^\uFEFFmodule "x"/);
  });

  test('a call goes two levels down with its source', async () => {
    const { code } = await moving(
      {
        'main.tf': call('m') + output('o', 'module.m.id'),
        'm/main.tf': resource('a') + output('id', 'terraform_data.a.id'),
      },
      'module.m --to module.x.module.y.module.n',
    );
    expect(code('main.tf')).toContain('value = module.x.n_id');
    expect(code('x/modules/y/main.tf')).toContain('module "n" { source = "../../../m" }');
  });
});

describe('modules that are there', () => {
  const inner = variable('v', 'type = string') + resource('a', 'input = var.v') + output('id', 'terraform_data.a.id');

  test('what arrives reads its new module directly, and uses the inputs that it has', async () => {
    const { code } = await moving(
      {
        'main.tf':
          resource('up') +
          call('m', 'v = terraform_data.up.id') +
          resource('b', 'input = [module.m.id, terraform_data.up.id]'),
        'm/main.tf': inner,
      },
      'terraform_data.b --into module.m',
    );
    expect(code('m/main.tf')).toContain('input = [terraform_data.a.id, var.v]');
    expect(code('m/main.tf')).not.toContain('output');
  });

  test('an input whose source arrives goes', async () => {
    const { code } = await moving(
      { 'main.tf': resource('up') + call('m', 'v = terraform_data.up.id'), 'm/main.tf': inner },
      'terraform_data.up --into module.m',
    );
    expect(code('main.tf')).toContain('module "m" { source = "./m" }');
    expect(code('m/main.tf')).toMatch(/^resource "terraform_data" "a" { input = terraform_data.up.id }/);
    expect(code('m/main.tf')).toContain('output "id"');
  });

  test.each([
    ['v = "${var.e}-x" # why', 'locals { v = "${var.e}-x" # why }', 'input = local.v'],
    ['v = var.n', '', 'input = tostring(var.n)'],
    ['v = <<-T\n    ${var.e}\n  T', 'locals { v = <<-T ${var.e} T }', 'input = local.v'],
  ])('what leaves reads %s as its variable gave it', async (argument, local, reading) => {
    const { code, safety } = await moving(
      {
        'main.tf': variable('e') + variable('n', 'type = number') + call('m', argument) + output('o', 'module.m.id'),
        'm/main.tf': inner + resource('stays'),
      },
      'module.m.terraform_data.a --to terraform_data.b',
    );
    expect(safety).toBe('safe');
    for (const part of [local, reading, 'value = terraform_data.b.id', 'module "m" { source = "./m" }'])
      expect(code('main.tf')).toContain(part);
    expect(code('m/main.tf').trim()).toBe('resource "terraform_data" "stays" {}');
  });

  test('a module that is read as a whole shows no new output', async () => {
    const { code } = await moving(
      {
        'main.tf': call('m', 'v = "x"') + resource('b') + output('o', '[module.m, terraform_data.b.id]'),
        'm/main.tf': inner,
      },
      'terraform_data.b --into module.m',
    );
    expect(code('main.tf')).toContain(
      '[{ for name, value in module.m : name => value if name != "b_id" }, module.m.b_id]',
    );
  });
});
