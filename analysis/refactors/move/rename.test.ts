import { describe, expect, test } from 'vitest';
import { analyse, filesOf } from '../../../testing/source.js';
import { applyEdits, chosenMove } from '../../index.js';

async function renamed(source, address, to, options) {
  const analysis = await analyse(filesOf(source), options);
  const result = chosenMove(analysis, { address, to });
  if ('refusal' in result) return result;
  const files = applyEdits(analysis.files, result.fix.edits);
  const text = [...files.values()].join('\n');
  const blocks = [...text.matchAll(/moved {\s+from\s+= (\S+)\s+to\s+= (\S+)/g)].map(([, a, b]) => `${a} > ${b}`);
  return { ...result.fix, moves: result.moves, files, text, blocks };
}

const resource = (name, body = '') => `resource "terraform_data" "${name}" {${body && `\n  ${body}\n`}}\n`;
const moved = (from, to) => `\nmoved {\n  from = ${from}\n  to   = ${to}\n}\n`;
const call = (name, body = '') => `module "${name}" {\n  source = "./app"\n${body}}\n`;
const [A, B, C, X] = ['a', 'b', 'c', 'x'].map((name) => `terraform_data.${name}`);

test('every kind of reference follows, and nothing that only looks like one', async () => {
  const source = (name) => `
    resource "terraform_data" /* a */ "${name}" { # a
      count = 2
    }

    locals {
      text   = <<-TEXT
        terraform_data.a is \${terraform_data.${name}[0].id}
        %{for each in resource.terraform_data.${name}}\${each.id}%{endfor}
      TEXT
      shadow = [for terraform_data in [{ a = 1 }] : terraform_data.a]
      keyed  = { (terraform_data.${name}.0.id) = "terraform_data.a" }
    }

    resource "terraform_data" "ab" {
      depends_on = ["terraform_data.${name}"]

      lifecycle {
        replace_triggered_by = [terraform_data.${name}[1]]

        action_trigger {
          events    = [after_create]
          condition = terraform_data.${name}[0].id != ""
          actions   = [action.local_command.tell]
        }
      }
    }

    action "local_command" "tell" {
      config {
        command = terraform_data.${name}[0].id
      }
    }

    check "up" {
      data "local_file" "log" {
        filename = terraform_data.${name}[0].id
      }

      assert {
        condition     = length(terraform_data.${name}) > 0
        error_message = "No terraform_data.a"
      }
    }

    import {
      for_each = [0, 1]
      to       = terraform_data.${name}[each.key]
      id       = "a"
    }

    import {
      to = terraform_data.ab
      id = terraform_data.${name}[0].input
    }
  `;
  const { text, safety } = await renamed(source('a'), A, B);
  expect(text.replace(moved(A, B), '')).toBe(filesOf(source('b')).get('main.tf'));
  expect(safety).toBe('safe');
});

test('a data source gets no `moved` block', async () => {
  const source = 'data "local_file" "a" { filename = "x" }\noutput "o" { value = data.local_file.a.content }\n';
  const { text, safety } = await renamed(source, 'data.local_file.a', 'data.local_file.b');
  expect([text, safety]).toEqual([source.replace('"a"', '"b"').replace('.a.', '.b.'), 'safe']);
});

test('a module that is called twice is renamed in both calls, and so are the imports of its callers', async () => {
  const imports = `import {\n  to = module.two["k"].${A}\n  id = "1"\n}\n`;
  const source = {
    'main.tf': call('one') + call('two', 'for_each = { k = 1 }\n') + imports,
    'app/main.tf': resource('a'),
  };
  const result = await renamed(source, `module.one.${A}`, `module.one.${B}`);
  expect(result.moves.map(({ to }) => to)).toEqual([`module.one.${B}`, `module.two.${B}`]);
  expect(result).toMatchObject({ safety: 'safe', blocks: [`${A} > ${B}`] });
  expect(result.costs[0]).toContain('is called 2 times');
  expect(result.text).toContain(`to = module.two["k"].${B}`);
});

test('a `removed` block follows the call that it names', async () => {
  const removed = `removed {\n  from = module.one.${X}\n  lifecycle {\n    destroy = false\n  }\n}\n`;
  const source = { 'main.tf': call('one') + removed, 'app/main.tf': resource('a') };
  expect((await renamed(source, 'module.one', 'module.two')).text).toContain(`from = module.two.${X}`);
});

test('an override file follows, and so does what it hides', async () => {
  const source = {
    'main.tf': resource('a') + resource('x', `input = ${A}.id`),
    'override.tf': resource('a', 'input = 1') + resource('x', 'input = 2'),
  };
  const { files, safety } = await renamed(source, A, B);
  expect(files.get('main.tf')).toContain(`input = ${B}.id`);
  expect([files.get('override.tf'), safety]).toEqual([source['override.tf'].replace('"a"', '"b"'), 'safe']);
});

test('a test that names it is left to the user, who is told', async () => {
  const run = (name) => `run "it" {\n  assert {\n    condition = terraform_data.${name}.id != ""\n  }\n}\n`;
  const source = { 'main.tf': resource('a'), 'tests/a.tftest.hcl': run('a'), 'tests/ab.tftest.hcl': run('ab') };
  expect((await renamed(source, A, B)).costs).toEqual([expect.stringContaining('in `tests/a.tftest.hcl` yourself')]);
});

test('line ends and a byte order mark stay', async () => {
  const form = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  expect((await renamed(form(resource('a')), A, B)).text).toBe(form(resource('b') + moved(A, B)));
});

test('the block goes to the file that the folder keeps for them', async () => {
  const { files } = await renamed({ 'main.tf': resource('a'), 'history.tf': `#\n${moved(X, A)}` }, A, B);
  expect(files.get('history.tf')).toBe(`#\n${moved(X, A)}${moved(A, B)}`);
});

describe('earlier `moved` blocks', () => {
  test.each([
    ['stay, as the start of a chain', resource('a') + moved(X, A), [`${A} > ${B}`, `${X} > ${A}`]],
    ['give way to a move back', resource('a') + moved(B, A), [`${A} > ${B}`]],
    ['still lead to a name that comes back', resource('a') + moved(X, B) + moved(B, A), [`${A} > ${B}`, `${X} > ${A}`]],
    ['keep the rest of a longer way back', resource('a') + moved(B, C) + moved(C, A), [`${A} > ${B}`, `${C} > ${A}`]],
    [
      'keep a key that came with the name',
      resource('a', 'count = 1') + moved(B, `${A}[0]`),
      [`${A} > ${B}`, `${B} > ${B}[0]`],
    ],
  ])('%s', async (_, source, blocks) => {
    expect(await renamed(source, A, B)).toMatchObject({ safety: 'safe', blocks });
  });
});

test.each([
  ['follows a renamed call', '', ['module.one > module.two', `module.two.${X} > ${X}`]],
  [
    'follows a call back to a former name',
    moved('module.two', 'module.one'),
    ['module.one > module.two', `module.two.${X} > ${X}`],
  ],
])('an earlier move out of a module %s', async (_, more, blocks) => {
  const source = {
    'main.tf': call('one') + resource('x') + moved(`module.one.${X}`, X) + more,
    'app/main.tf': resource('a'),
  };
  expect(await renamed(source, 'module.one', 'module.two')).toMatchObject({ safety: 'safe', blocks });
});

describe('a downloaded module', () => {
  const installed = (inside) => ({
    'main.tf': 'module "one" {\n  source = "acme/app/aws"\n}\noutput "id" { value = module.one.id }\n',
    '.terraform/modules/modules.json': '{"Modules":[{"Key":"one","Dir":".terraform/modules/one"}]}',
    '.terraform/modules/one/main.tf': `${resource('a', inside)}output "id" { value = ${A}.id }\n`,
  });

  test('has a call that can be renamed, with its source or without', async () => {
    const source = installed('input = file("${path.module}/x")');
    expect(await renamed(source, 'module.one', 'module.two')).toMatchObject({ safety: 'safe' });
    expect(await renamed(source['main.tf'], 'module.one', 'module.two')).toMatchObject({ safety: 'safe' });
  });

  test('gets another `path.module`', async () => {
    const { safety, costs } = await renamed(installed('input = path.module'), 'module.one', 'module.two');
    expect([safety, costs[0]]).toEqual(['unverified', expect.stringContaining('`path.module`')]);
  });

  test('is not edited', async () => {
    expect((await renamed(installed(''), `module.one.${A}`, `module.one.${B}`)).refusal).toContain('downloaded');
  });
});

test('a cycle stays, under the new name', async () => {
  const source = resource('a', `input = ${X}.id`) + resource('x', `input = ${A}.id`);
  expect(await renamed(source, A, B)).toMatchObject({ safety: 'safe' });
});

describe('a module that another root calls', () => {
  const repository = (more) => ({
    'app/main.tf': resource('a'),
    'prod/main.tf': 'module "one" { source = "../app" }\n',
    'dev/main.tf': `module "other" { source = "../app" }\n${more}`,
  });
  const inProd = (source) => renamed(source, `module.one.${A}`, `module.one.${B}`, { root: 'prod' });

  test('is proved there too', async () => {
    const { safety, costs } = await inProd(repository(''));
    expect([safety, costs.at(-1)]).toEqual(['safe', 'It edits a module that `dev` calls too.']);
  });

  test('stays as it is while that root imports the block', async () => {
    const { refusal, location } = await inProd(repository(`import {\n  to = module.other.${A}\n  id = "1"\n}\n`));
    expect([refusal, location]).toMatchObject([expect.stringContaining('in `dev`'), { file: 'dev/main.tf', line: 3 }]);
  });
});

test.each([
  ['is declared already', resource('a') + resource('b'), 2],
  ['`moved` block names', resource('a') + resource('c') + moved(B, C), 5],
  ['`removed` block names', `${resource('a')}removed {\n  from = ${B}\n}\n`, 3],
  ['in JSON', { 'main.tf': resource('a'), 'x.tf.json': `{"output":{"o":\n{"value":"\${${A}.id}"}}}` }, 2],
  ['in JSON', { 'x.tf.json': '{"resource":{"terraform_data":{"a":{}}}}' }, 1],
])('a refusal says "%s", with its line', async (words, source, line) => {
  expect(await renamed(source, A, B)).toMatchObject({ refusal: expect.stringContaining(words), location: { line } });
});
