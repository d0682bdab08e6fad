import { expect, test } from 'vitest';
import { declare, runFor } from '../../testing/apply-runs.js';
import { withRecurring } from './recurring.js';

function recurringIn(source, changes) {
  const { instances } = withRecurring(runFor(source, changes));
  return Object.fromEntries(instances.flatMap(({ address, recursAs }) => (recursAs ? [[address, recursAs]] : [])));
}

const replacedBy = (name) => ({ action: 'delete-create', forcedBy: [name], unknown: ['id', name] });

test('a new value in each run is followed through locals, modules and resources, and not through `depends_on`', () => {
  const source = {
    'main.tf': [
      'locals { now = timestamp() }',
      'module "m" {\nsource = "./m"\nat = local.now\n}',
      declare('user', 'input = module.m.id'),
      declare('later', 'input = 2', 'depends_on = [t.user]'),
    ].join('\n'),
    'm/main.tf': `variable "at" {}\n${declare('job', 'trigger = var.at')}output "id" { value = t.job.id }`,
  };
  const changes = {
    'module.m.t.job': replacedBy('trigger'),
    't.user': { action: 'update', unknown: ['input'] },
    't.later': replacedBy('input'),
  };
  expect(recurringIn(source, changes)).toEqual({ 'module.m.t.job': 'delete-create', 't.user': 'update' });
});

test('`replace_triggered_by` passes it on', () => {
  const source = declare('a', 'trigger = uuid()') + declare('b', 'lifecycle { replace_triggered_by = [t.a] }');
  expect(recurringIn(source, { 't.a': replacedBy('trigger'), 't.b': 'delete-create' })).toHaveProperty(['t.b']);
});

test('an argument in `ignore_changes` settles', () => {
  const source = declare('a', 'name = uuid()', 'lifecycle { ignore_changes = [name] }');
  expect(recurringIn(source, { 't.a': { action: 'create', unknown: ['name'] } })).toEqual({});
});
