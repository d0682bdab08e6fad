import { expect, test } from 'vitest';
import { block, call, moving, output, resource } from '../../../../testing/moves.js';

const NEW = 'modules/x/main.tf';
const after = (...targets) => `depends_on = [${targets.join(', ')}]`;
const [A, B, UP] = ['a', 'b', 'up'].map((name) => `terraform_data.${name}`);
const lookup = (...lines) => block('data "local_file" "f"', ...lines);

test('a wait goes in by a variable and out by an output, and never by the call', async () => {
  const source = resource('up') + resource('a', after(UP)) + resource('b') + resource('down', after(A));
  const { code, safety } = await moving(source, `${A} ${B} --into module.x`);
  expect(safety).toBe('safe');
  expect(code('main.tf')).toContain(`source = "./modules/x" up_ready = [${UP}] }`);
  expect(code('main.tf')).toContain(after('module.x.a_ready'));
  expect(code(NEW)).toContain(after('var.up_ready'));
  expect(code('modules/x/outputs.tf')).toContain(`value = true ${after(A)}`);
});

test('a wait rides on a value that crosses anyway, and one for all that moves is one for the module', async () => {
  const source = resource('up') + resource('a', `input = ${UP}.id`, after(UP)) + resource('down', after(A));
  const { code } = await moving(source, `${A} --into module.x`);
  expect(code(NEW)).toContain(after('var.up_id'));
  expect(code('main.tf')).toContain(after('module.x'));
});

test('what leaves keeps the waits of its call, and those for it', async () => {
  const { code } = await moving(
    {
      'main.tf': resource('up') + call('m', after(UP)) + resource('down', after('module.m')),
      'm/main.tf': resource('a') + resource('b'),
    },
    `module.m.${A} --to ${A}`,
  );
  expect(code('main.tf')).toContain(`"a" { ${after(UP)} }`);
  expect(code('main.tf')).toContain(after('module.m', A));
});

test('a value made of the whole module still waits for what has left it', async () => {
  const { code, safety } = await moving(
    {
      'main.tf': call('m') + block('locals', 'all = jsonencode(module.m)') + resource('down', 'input = local.all'),
      'm/main.tf': resource('a') + output('o', '1'),
    },
    `module.m.${A} --to ${A}`,
  );
  expect(safety).toBe('safe');
  expect(code('main.tf')).toContain(`a_ready = [${A}]`);
});

test('what a call waits for can join its module, and so can what waits for the call', async () => {
  const files = {
    'main.tf': resource('up') + call('m', after(UP)) + resource('down', after('module.m')),
    'm/main.tf': resource('a') + resource('b', `input = ${A}.id`),
  };
  const first = await moving(files, `${UP} --into module.m`);
  expect(first.code('main.tf')).toContain('module "m" { source = "./m" }');
  expect(first.code('m/main.tf')).toContain(`"a" { ${after(UP)} }`);
  const last = await moving(files, 'terraform_data.down --into module.m');
  expect(last.code('m/main.tf')).toContain(`"down" { ${after(B)} }`);
});

test('a read that joins a module is not deferred by the wait of its call', async () => {
  const { code, safety } = await moving(
    { 'main.tf': resource('up') + call('m', after(UP)) + lookup('filename = "f"'), 'm/main.tf': resource('a') },
    'data.local_file.f --into module.m',
  );
  expect(safety).toBe('safe');
  expect(code('main.tf')).not.toContain('depends_on');
  expect(code('m/main.tf')).toContain(`"a" { ${after('var.up_ready')} } data "local_file" "f" { filename = "f" }`);
});

test('a read that leaves is still deferred by all that is behind the wait of its call', async () => {
  const { code } = await moving(
    {
      'main.tf': resource('a') + resource('up', after(A)) + call('m', after(UP)),
      'm/main.tf': lookup('filename = "f"') + resource('b'),
    },
    'module.m.data.local_file.f --to data.local_file.f',
  );
  expect(code('main.tf')).toContain(`up_ready = [${UP}]`);
  expect(code('main.tf')).toContain(after('local.up_ready'));
});

test('a read that comes to stand beside a resource does not name it', async () => {
  const { code } = await moving(
    {
      'main.tf': resource('up') + call('m', `v = ${UP}.id`),
      'm/main.tf': block('variable "v"') + lookup('filename = var.v') + resource('b'),
    },
    'module.m.data.local_file.f --to data.local_file.f',
  );
  expect(code('main.tf')).toContain('filename = local.up_id');
});

test('a lookup that names a resource waits for it across the border, unless that would wait for more', async () => {
  const reading = lookup(`filename = ${A}.input`);
  const kept = await moving(resource('a', 'input = "f"') + reading, 'data.local_file.f --into module.x');
  expect(kept.code(NEW)).toContain(after('var.a_input'));
  const source = resource('up') + resource('a', 'input = "f"', after(UP)) + reading;
  const refused = await moving(source, 'data.local_file.f --into module.x');
  expect(refused.refusal).toContain(`whenever \`${UP}\` changes`);
  expect(refused.alsoMove).toEqual([A]);
  expect((await moving(source, `data.local_file.f ${A} --into module.x`)).safety).toBe('safe');
});

test('a wait for a module is narrowed to what it held, where what arrives comes after the waiter', async () => {
  const { code, costs } = await moving(
    { 'main.tf': call('m') + resource('up', after('module.m')) + resource('b', after(UP)), 'm/main.tf': resource('a') },
    `${B} --into module.m`,
  );
  expect(code('main.tf')).toContain(`"up" { ${after('module.m.ready')} }`);
  expect(costs).toEqual([]);
});
