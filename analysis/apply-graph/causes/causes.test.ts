import { expect, test } from 'vitest';
import { declare, runFor } from '../../../testing/apply-runs.js';
import { analyse, filesOf } from '../../../testing/source.js';
import { linksOf, wiringOfLinks } from '../wiring.js';
import { originsOf } from './index.js';

const { runtime: RUNTIME } = (await analyse(filesOf(declare('a')))).subject.evaluated.steady.given;

/** The origin of each change, with addresses in place of instances. */
function originsOfRun(run, hiddenVariables = []) {
  const origins = [...originsOf(run, { given: { runtime: RUNTIME }, hiddenVariables })].map(([{ address }, origin]) => [
    address,
    {
      cause: origin.cause?.address,
      first: origin.first.address,
      depth: origin.depth,
      through: origin.through.map(({ node }) => node),
      others: origin.otherCauses.map((each) => each.address),
      candidates: origin.candidates.map((each) => each.address).sort(),
    },
  ]);
  return Object.fromEntries(origins);
}

const originsIn = (source, changes, hiddenVariables) => originsOfRun(runFor(source, changes), hiddenVariables);

const withoutSource = (run) => ({ ...run, wiring: wiringOfLinks(linksOf(run.wiring)) });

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
  expect(origins).toMatchObject({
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

test('the instance that is meant is the one named, or the one that the index gives', () => {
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

test('what is unchanged has no origin', () => {
  expect(originsIn(declare('a'), { 't.a': 'no-op' })).toEqual({});
});

const STACK = `
  variable "key" { default = "b" }
  variable "flag" { default = false }
  variable "secret" {}
  variable "names" { type = set(string) }
  ${declare('c', 'count = 3')}
  ${declare('none', 'count = 0')}
  ${declare('s', 'for_each = var.names')}
  ${declare('holder', 'input = { j = t.c[0].id, k = t.c[1].id }')}
  locals { ids = { a = t.s["a"].id, b = t.s["b"].id } }
  module "m" {
    source   = "./m"
    for_each = { x = "b", y = "a" }
    in       = { first = t.c[0].id, own = t.s[each.value].id }
  }
`;
const MODULE = 'variable "in" {}\noutput "out" { value = var.in }';
const CHANGES = {
  ...Object.fromEntries(['t.c[2]', 't.c[0]', 't.c[1]', 't.s["b"]', 't.s["a"]'].map((address) => [address, REPLACED])),
  't.holder': UPDATED,
};

function runWithReader(lines, address = 't.reader') {
  return runFor(
    { 'main.tf': STACK + declare('reader', ...lines), 'm/main.tf': MODULE },
    { ...CHANGES, [address]: FORCED },
  );
}

const originOfReader = (lines, address = 't.reader') =>
  originsOfRun(runWithReader(lines, address), ['var.secret', 'var.names'])[address];

test.each([
  ['local.ids.b', 't.s["b"]'],
  ['local.ids[var.key]', 't.s["b"]'],
  ['(t.c[*].id)[1]', 't.c[1]'],
  ['t.c.*.id[2]', 't.c[2]'],
  ['element(t.c[*].id, 4)', 't.c[1]'],
  ['lookup(local.ids, "b", t.c[0].id)', 't.s["b"]'],
  ['lookup(local.ids, "z", t.c[0].id)', 't.c[0]'],
  ['merge(t.c[1].id, { fixed = 1 }).fixed', 't.c[1]'],
  ['merge(local.ids, { a = t.c[1].id }).a', 't.c[1]'],
  ['merge([for k, s in t.s : { (k) = s.id }]...)["b"]', 't.s["b"]'],
  ['{ for k, s in t.s : upper(k) => s.id }["B"]', 't.s["b"]'],
  ['{ for k in var.names : k => t.s[k].id }["b"]', 't.s["b"]'],
  ['[for k, s in t.s : s.id if k != "a"][0]', 't.s["b"]'],
  ['values(t.s)[1].id', 't.s["b"]'],
  ['flatten([t.c[*].id, [t.s["a"].id]])[3]', 't.s["a"]'],
  ['zipmap(["p", "q", "r"], t.c[*].id)["q"]', 't.c[1]'],
  ['one(concat(t.none[*].id, [t.c[2].id]))', 't.c[2]'],
  ['try(t.none[0].id, t.c[1].id, t.c[2].id)', 't.c[1]'],
  ['coalesce("", t.c[1].id, t.c[0].id)', 't.c[1]'],
  ['var.flag ? t.c[0].id : t.c[1].id', 't.c[1]'],
  ['var.secret ? t.c[0].id : "none"', 't.c[0]'],
  ['"${length(t.c)}-${local.ids.a}"', 't.s["a"]'],
  ['t.holder.input.k', 't.c[1]'],
  ['module.m["x"].out.own', 't.s["b"]'],
  ['[for m in module.m : m.out.own][1]', 't.s["a"]'],
])('`%s` follows from %s alone', (expression, cause) => {
  expect(originOfReader([`input = ${expression}`])).toMatchObject({ cause, others: [], candidates: [] });
});

test.each([
  [['for_each = { x = "b", y = "a" }', 'input = t.s[each.value].id'], '["x"]', 't.s["b"]'],
  [['for_each = local.ids', 'input = each.value'], '["b"]', 't.s["b"]'],
  [['for_each = t.s', 'input = each.value.id'], '["b"]', 't.s["b"]'],
  [['for_each = var.names', 'input = t.s[each.value].id'], '["b"]', 't.s["b"]'],
  [['count = 2', 'input = t.c[count.index + 1].id'], '[0]', 't.c[1]'],
  [['dynamic "input" {', 'for_each = ["b"]', 'content { id = t.s[input.value].id }', '}'], '', 't.s["b"]'],
])('with %j, the instance %s follows from %s alone', (lines, key, cause) => {
  expect(originOfReader(lines, `t.reader${key}`)).toMatchObject({ cause, others: [], candidates: [] });
});

test.each([
  ['t.s[var.secret].id', ['t.s["a"]', 't.s["b"]']],
  ['local.ids[var.secret]', ['t.s["a"]', 't.s["b"]']],
  ['var.secret ? t.c[0].id : t.c[2].id', ['t.c[0]', 't.c[2]']],
  ['var.secret ? t.c[0].id : timestamp()', ['t.c[0]']],
  ['jsondecode(jsonencode(local.ids)).a', ['t.s["a"]', 't.s["b"]']],
])('`%s` has candidates, and no cause', (expression, candidates) => {
  expect(originOfReader([`input = ${expression}`])).toMatchObject({ cause: undefined, candidates });
});

test('a value that is made from two changes follows from both', () => {
  expect(originOfReader(['input = [t.c[0].id, t.c[2].id]'])).toMatchObject({ cause: 't.c[0]', others: ['t.c[2]'] });
});

test('candidates that have one first cause lead to that', () => {
  const source = `variable "i" {}\n${declare('a')}${declare('b', 'count = 2', 'input = t.a.id')}${declare('c', 'input = t.b[var.i].id')}`;
  const origins = originsIn(source, { 't.a': REPLACED, 't.b[0]': FORCED, 't.b[1]': FORCED, 't.c': FORCED });
  expect(origins['t.c']).toMatchObject({ cause: undefined, candidates: ['t.b[0]', 't.b[1]'], first: 't.a' });
});

test.each([
  ['t.s["b"].id', { cause: 't.s["b"]' }],
  ['local.ids.b', { cause: undefined, candidates: ['t.s["a"]', 't.s["b"]'] }],
  ['var.flag ? t.c[0].id : t.c[1].id', { cause: undefined, candidates: ['t.c[0]', 't.c[1]'] }],
])('without the source, `%s` gives %j', (expression, origin) => {
  const run = runWithReader([`input = ${expression}`]);
  expect(originsOfRun(withoutSource(run))['t.reader']).toMatchObject(origin);
});

test('without the source, the `for_each` of a call may be what reaches its variable', () => {
  const call = 'module "m" {\nsource = "./m"\nfor_each = { k = t.a.id }\nid = each.value\n}';
  const source = { 'main.tf': declare('a') + call, 'm/main.tf': `variable "id" {}\n${declare('b', 'input = var.id')}` };
  const run = runFor(source, { 't.a': REPLACED, 'module.m["k"].t.b': FORCED });
  expect(originsOfRun(withoutSource(run))['module.m["k"].t.b'].cause).toBe('t.a');
});

test('an unknown block that the JSON leaves out has its stored dependencies for candidates', () => {
  const run = runFor(declare('a') + declare('b'), { 't.a': REPLACED, 't.b': { ...FORCED, dependencies: ['t.a'] } });
  expect(originsOfRun(withoutSource(run))['t.b']).toMatchObject({ cause: undefined, candidates: ['t.a'] });
});

test.each([
  ['t.a.tags', { cause: 't.a' }],
  ['t.a.tags.name', { cause: undefined, candidates: ['t.a'] }],
  ['local.all.name', { cause: undefined, candidates: ['t.a'] }],
])('without the source, `%s` may read a member that stays: %j', (expression, origin) => {
  const source = `locals { all = t.a.tags }\n${declare('a')}${declare('b', `input = [${expression}, "v2"]`)}`;
  const changes = { 't.a': { action: 'update', differs: ['tags'] }, 't.b': { action: 'update', differs: ['input'] } };
  expect(originsOfRun(withoutSource(runFor(source, changes)))['t.b']).toMatchObject(origin);
});

test.each([
  ['PREVIOUS'],
  ['merge(PREVIOUS, var.v)'],
  ['var.v ? PREVIOUS : merge(PREVIOUS, { x = 1 })'],
  ['{ for k, v in PREVIOUS : k => v }'],
])('a cause is found through 3,000 locals of the form `%s`', (form) => {
  const locals = Array.from({ length: 3000 }, (_, i) => `l${i + 1} = ${form.replaceAll('PREVIOUS', `local.l${i}`)}`);
  const source = `variable "v" {}\nlocals {\nl0 = { id = t.a.id }\n${locals.join('\n')}\n}\n${declare('a')}${declare('b', 'input = local.l3000.id')}`;
  expect(originsIn(source, { 't.a': REPLACED, 't.b': FORCED })['t.b'].cause).toBe('t.a');
});

const DIFFERING = { ...FORCED, differs: ['input'], unknown: ['id'] };
const EDITED = { action: 'update', differs: ['name'] };

function originBeside(changes, lines, change = DIFFERING) {
  const source = {
    'main.tf': `${declare('a')}${declare('b')}${declare('c', 'count = 1')}${declare('reader', ...lines)}
      module "m" {
        source = "./m"
        count  = 1
      }`,
    'm/main.tf': `${declare('d')}output "id" { value = t.d.id }`,
  };
  const unchanged = { 't.a': 'no-op', 't.b': 'no-op', 't.c[0]': 'no-op', 'module.m[0].t.d': 'no-op' };
  return originsIn(source, { ...unchanged, ...changes, 't.reader': change })['t.reader'];
}

const SHRUNK = {
  't.c[1]': { action: 'delete', reason: 'delete_because_count_index' },
  'module.m[1].t.d': { action: 'delete', reason: 'delete_because_no_module' },
};

test.each([
  ['t.c[*].id', 't.c[1]'],
  ['length(t.c)', 't.c[1]'],
  ['[for c in t.c : c.id]', 't.c[1]'],
  ['concat(t.c[*].id, ["x"])', 't.c[1]'],
  ['flatten([t.c[*].id, ["x"]])', 't.c[1]'],
  ['module.m[*].id', 'module.m[1].t.d'],
  ['t.c[0].id', undefined],
  ['[{ ids = t.c[*].id, name = "x" }][*].name', undefined],
])('where instances are removed, `%s` follows from %s', (value, cause) => {
  expect(originBeside(SHRUNK, [`input = ${value}`])).toMatchObject({ cause, candidates: [] });
});

test.each([
  ['try(t.c[1].id, "none")', { cause: 't.c[1]' }],
  ['try(module.m[1].id, "none")', { cause: 'module.m[1].t.d' }],
  ['element(t.c[*].id, 1)', { cause: 't.c[1]' }],
  ['lookup({ for i, c in t.c : i => c.id }, 1, "none")', { cause: 't.c[1]' }],
  ['element(concat(t.c[*].id, [""]), 1)', { cause: undefined, candidates: ['t.c[1]'] }],
  ['reverse(t.c)[0].id', { cause: undefined, candidates: ['t.c[1]'] }],
  ['try(t.c[7].id, "none")', { cause: undefined, candidates: ['t.c[1]'] }],
  ['element(t.c[*].id, 0)', { cause: undefined, candidates: [] }],
])('where instances are removed, the member that `%s` takes gives %j', (value, origin) => {
  expect(originBeside(SHRUNK, [`input = ${value}`])).toMatchObject(origin);
});

test('of a module instance that is gone, the object behind the output is named', () => {
  const gone = { ...SHRUNK, 'module.m[1].t.unrelated': SHRUNK['module.m[1].t.d'] };
  expect(originBeside(gone, ['input = module.m[*].id']).cause).toBe('module.m[1].t.d');
});

test.each([
  ['[t.a.name, "x"]', EDITED, { cause: 't.a' }],
  ['[md5(t.a.name), "x"]', EDITED, { cause: 't.a' }],
  ['lower(t.a.name)', EDITED, { cause: 't.a' }],
  ['[length(t.a.name), "x"]', EDITED, { cause: undefined, candidates: ['t.a'] }],
  ['[t.a.name == "y", "x"]', EDITED, { cause: undefined, candidates: ['t.a'] }],
  ['[t.a.name, "x"]', 'create', { cause: undefined, candidates: ['t.a'] }],
])('a known value in `%s` is a sure cause only where the difference must show', (value, change, origin) => {
  expect(originBeside({ 't.a': change }, [`input = ${value}`])).toMatchObject(origin);
});

test('a value that differs is named beside an unknown one', () => {
  const origin = originBeside({ 't.a': EDITED, 't.b': REPLACED }, ['input = [t.a.name, t.b.id]'], FORCED);
  expect(origin).toMatchObject({ cause: 't.b', others: ['t.a'] });
});

test.each([
  ['{ a = t.a.id, b = "x" }', 'input["a"]', { cause: undefined, candidates: [] }],
  ['{ a = t.a.id, b = "x" }', 'input["b"]', { cause: 't.a' }],
  ['{ a = t.a.id, b = "x" }', 'input.a', { cause: undefined, candidates: ['t.a'] }],
  ['merge(t.b.tags, { a = t.a.id })', 'input["a"]', { cause: undefined, candidates: ['t.a'] }],
])('`%s`, of which `%s` is ignored, gives %j', (value, ignored, origin) => {
  const lines = [`input = ${value}`, `lifecycle { ignore_changes = [${ignored}] }`];
  expect(originBeside({ 't.a': REPLACED }, lines, FORCED)).toMatchObject(origin);
});

test.each([
  ['"x"', { forcedByKnownPart: ['input'] }, { cause: undefined, candidates: [] }],
  ['"x"', {}, { cause: 't.a' }],
  ['t.b.id', {}, { cause: undefined, candidates: ['t.a', 't.b'] }],
])('where a part of a block forces the replacement, a name of %s with %j gives %j', (name, fields, origin) => {
  const lines = ['input {', `name = ${name}`, 'version = t.a.id', '}'];
  const change = { ...FORCED, forcedByPart: ['input'], ...fields };
  expect(originBeside({ 't.a': REPLACED, 't.b': REPLACED }, lines, change)).toMatchObject(origin);
});
