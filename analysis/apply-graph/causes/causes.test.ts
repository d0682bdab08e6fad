import { expect, test } from 'vitest';
import { declare, runFor } from '../../../testing/apply-runs.js';
import { originsOf } from './index.js';

/** The origin of each change, with addresses in place of instances. */
function originsIn(source, changes) {
  const origins = [...originsOf(runFor(source, changes))].map(([{ address }, { cause, first, depth, through }]) => [
    address,
    { cause: cause?.address, first: first.address, depth, through: through.map(({ node }) => node) },
  ]);
  return Object.fromEntries(origins);
}

const REPLACED = { action: 'delete-create', unknown: ['id'] };
const UPDATED = { action: 'update', unknown: ['input'] };
const FORCED = {
  action: 'delete-create',
  reason: 'replace_because_cannot_update',
  forcedBy: ['input'],
  unknown: ['id', 'input'],
};

test('follows an unknown value through locals, variables and outputs to the first change', () => {
  const origins = originsIn(
    {
      'main.tf': `${declare('a')}${declare('c', 'input = module.m.id')}
        locals { id = t.a.id }
        module "m" {
          source = "./m"
          id     = local.id
        }`,
      'm/main.tf': `${declare('b', 'input = var.id')}variable "id" {}\noutput "id" { value = t.b.id }`,
    },
    { 't.a': REPLACED, 'module.m.t.b': FORCED, 't.c': UPDATED },
  );
  expect(origins).toEqual({
    't.a': { cause: undefined, first: 't.a', depth: 0, through: [] },
    'module.m.t.b': { cause: 't.a', first: 't.a', depth: 1, through: ['module.m.var.id', 'local.id'] },
    't.c': { cause: 'module.m.t.b', first: 't.a', depth: 2, through: ['module.m.output.id'] },
  });
});

test.each(
  [
    ['the attribute that is unknown', ['input = t.a.id'], UPDATED, 't.a'],
    ['the whole object', ['input = t.a'], UPDATED, 't.a'],
    ['an attribute that differs', ['input = t.a.size'], { action: 'update', differs: ['input'] }, 't.a'],
    ['`for_each`', ['for_each = { k = t.a.id }', 'input = each.value'], UPDATED, 't.a'],
    [
      'a trigger',
      ['input = t.other.id', 'lifecycle { replace_triggered_by = [t.a] }'],
      { ...FORCED, reason: 'replace_by_triggers' },
      't.a',
    ],
    [
      'the argument that forces it',
      ['note = t.other.id', 'input = t.a.id'],
      { ...FORCED, unknown: ['note', 'input'] },
      't.a',
    ],
    ['an attribute that stays', ['input = t.a.name'], UPDATED, undefined],
    ['an argument that stays', ['note = t.a.id'], UPDATED, undefined],
    ['`depends_on`', ['depends_on = [t.a]'], UPDATED, undefined],
    ['an argument of what is new', ['input = t.a.id'], { ...UPDATED, action: 'create' }, undefined],
    ['an argument of what is tainted', ['input = t.a.id'], { ...FORCED, reason: 'replace_because_tainted' }, undefined],
  ].map(([way, lines, change, cause]) => ({ way, lines, change, cause })),
)('by way of $way, the cause is $cause', ({ lines, change, cause }) => {
  const source = declare('a') + declare('other') + declare('b', ...lines);
  const origins = originsIn(source, { 't.a': { ...REPLACED, differs: ['size'] }, 't.other': REPLACED, 't.b': change });
  expect(origins['t.b'].cause).toBe(cause);
});

test("a read is deferred by what its module's call waits for", () => {
  const source = {
    'main.tf': `${declare('a')}module "m" {\n source = "./m"\n depends_on = [t.a]\n}`,
    'm/main.tf': 'data "t" "b" {}',
  };
  const read = { action: 'read', reason: 'read_because_dependency_pending' };
  expect(originsIn(source, { 't.a': 'update', 'module.m.data.t.b': read })['module.m.data.t.b'].cause).toBe('t.a');
});

test('the instance that is meant is the one named, or else the one with the same key', () => {
  const source =
    declare('a', 'count = 2') +
    declare('same', 'count = 2', 'input = t.a[count.index].id') +
    declare('named', 'count = 2', 'input = t.a[0].id');
  const origins = originsIn(source, {
    't.a[0]': REPLACED,
    't.a[1]': REPLACED,
    't.same[1]': UPDATED,
    't.named[1]': UPDATED,
  });
  expect(origins).toMatchObject({ 't.same[1]': { cause: 't.a[1]' }, 't.named[1]': { cause: 't.a[0]' } });
});

test('a cause lies in the same instance of a module call', () => {
  const source = {
    'main.tf': 'module "m" {\n source = "./m"\n count = 2\n}',
    'm/main.tf': declare('a') + declare('b', 'input = t.a.id'),
  };
  const origins = originsIn(source, {
    'module.m[0].t.a': REPLACED,
    'module.m[1].t.a': REPLACED,
    'module.m[1].t.b': UPDATED,
  });
  expect(origins['module.m[1].t.b'].cause).toBe('module.m[1].t.a');
});

test('changes on a cycle still have one first cause', () => {
  const source = declare('a', 'input = t.b.id') + declare('b', 'input = t.a.id');
  const origins = Object.values(originsIn(source, { 't.a': FORCED, 't.b': FORCED }));
  expect(origins.map(({ depth }) => depth).sort()).toEqual([0, 1]);
});

test('what is unchanged or removed has no origin', () => {
  expect(originsIn(declare('a'), { 't.a': 'no-op', 't.gone': 'delete' })).toEqual({});
});
