import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reachable } from '../../parser/index.js';
import { CREATE_FIRST, cyclesIn, declare, runFor } from '../../testing/apply-runs.js';
import { buildApplyGraph } from './build-apply-graph.js';
import { linksOf, wiringOfLinks } from './wiring.js';

/** For each action, the others that must be done before it. */
function waitsIn(run) {
  const { graph, actions } = buildApplyGraph(run);
  const before = (id) => [...reachable([graph.byId.get(id)], 'needs')].map((node) => node.id);
  const actionsBefore = (id) => before(id).filter((other) => other !== id && actions.has(other));
  return Object.fromEntries([...actions.keys()].map((id) => [id, actionsBefore(id).sort()]));
}

/** The actions of a run that has only one possible order. */
function orderOf(run) {
  const waits = Object.entries(waitsIn(run)).sort(([, a], [, b]) => a.length - b.length);
  expect(waits.map(([, { length }]) => length)).toEqual([...waits.keys()]);
  return waits.map(([id]) => id);
}

const NETWORK = declare('network');
const SERVER = declare('server', 'input = t.network.id');
const onNetwork = (action) => ({ action, dependencies: ['t.network'] });

test('creates in the order of references, through local values and unchanged resources', () => {
  const source = NETWORK + SERVER + 'locals { id = t.server.id }\n' + declare('record', 'input = local.id');
  const run = runFor(source, { 't.record': 'create', 't.server': 'no-op', 't.network': 'update' });
  expect(orderOf(run)).toEqual(['t.network', 't.record']);
});

test('destroys in the reverse of the stored order, without any source', () => {
  const run = runFor('', { 't.network': 'delete', 't.server': onNetwork('delete') });
  expect(orderOf(run)).toEqual(['t.server (destroy)', 't.network (destroy)']);
});

test('a replacement takes down from the top, and builds up from the bottom', () => {
  const run = runFor(NETWORK + SERVER, { 't.network': 'delete-create', 't.server': onNetwork('delete-create') });
  expect(orderOf(run)).toEqual(['t.server (destroy)', 't.network (destroy)', 't.network', 't.server']);
});

test('`create_before_destroy` puts the destroys last, and spreads to what the resource needs', () => {
  const source = NETWORK + declare('server', 'input = t.network.id', CREATE_FIRST);
  const run = runFor(source, { 't.network': 'delete-create', 't.server': onNetwork('delete-create') });
  expect(orderOf(run)).toEqual(['t.network', 't.server', 't.server (destroy deposed)', 't.network (destroy deposed)']);
});

test.each([
  [false, ['t.network (destroy)', 't.server']],
  [true, ['t.server', 't.network (destroy)']],
])('a removed resource whose stored flag is %s gives the order %j', (createBeforeDestroy, order) => {
  const run = runFor(declare('server'), {
    't.network': { action: 'delete', createBeforeDestroy },
    't.server': onNetwork('update'),
  });
  expect(orderOf(run)).toEqual(order);
});

test('a literal key waits for that instance alone', () => {
  const source =
    declare('disk', 'count = 2') + declare('one', 'input = t.disk[1].id') + declare('all', 'input = t.disk[*].id');
  const waits = waitsIn(
    runFor(source, { 't.disk[0]': 'create', 't.disk[1]': 'create', 't.one': 'create', 't.all': 'create' }),
  );
  expect(waits).toMatchObject({ 't.one': ['t.disk[1]'], 't.all': ['t.disk[0]', 't.disk[1]'] });
});

test('a target keeps only itself and what it waits for', () => {
  const changes = { 't.network': 'create', 't.server': 'create', 't.server_2': 'create' };
  const run = runFor(NETWORK + SERVER + declare('server_2'), changes, { targets: ['t.server'] });
  expect(orderOf(run)).toEqual(['t.network', 't.server']);
});

test('edges grow with the number of instances, and not with its square', () => {
  const source = declare('network', 'count = 100') + declare('server', 'count = 100', 'input = t.network[*].id');
  const instances = (name, change) => Array.from({ length: 100 }, (_, i) => [`t.${name}[${i}]`, change]);
  const changes = [...instances('network', 'delete-create'), ...instances('server', onNetwork('delete-create'))];
  const run = runFor(source, Object.fromEntries(changes));
  expect(buildApplyGraph(run).graph.edges.length).toBeLessThan(2000);
  expect(waitsIn(run)['t.server[0]']).toHaveLength(300);
});

test('where state and source agree there is no cycle, and the links of an outline give the same order', () => {
  const resources = fc.array(
    fc.record({
      needs: fc.subarray([0, 1, 2, 3, 4]),
      action: fc.constantFrom('no-op', 'update', 'delete-create'),
      isFlagged: fc.boolean(),
    }),
    { minLength: 2, maxLength: 6 },
  );
  const property = fc.property(resources, (rows) => {
    const needs = rows.map((row, i) => row.needs.filter((other) => other < i).map((other) => `t.r${other}`));
    const source = rows.map(({ isFlagged }, i) =>
      declare(`r${i}`, `input = [${needs[i]}]`, isFlagged ? CREATE_FIRST : ''),
    );
    const changes = rows.map(({ action }, i) => [`t.r${i}`, { action, dependencies: needs[i] }]);
    const run = runFor(source.join(''), Object.fromEntries(changes));
    expect(cyclesIn(buildApplyGraph(run))).toEqual([]);
    expect(waitsIn({ ...run, wiring: wiringOfLinks(linksOf(run.wiring)) })).toEqual(waitsIn(run));
  });
  fc.assert(property, { seed: 1 });
});

const CHECK =
  'check "up" {\ndata "t" "probe" {}\nassert {\ncondition = data.t.probe.ok\nerror_message = "Down."\n}\n}\n';

test("a check's lookup comes after every resource, and does not wait for a removal", () => {
  const run = runFor(NETWORK + SERVER + CHECK, {
    'data.t.probe': 'read',
    't.network': 'create',
    't.server': 'update',
    't.gone': 'delete',
  });
  expect(waitsIn(run)['data.t.probe']).toEqual(['t.network', 't.server']);
});

test.each([
  ['create', [['module.m.data.t.probe', 't.late']]],
  ['no-op', []],
])('a resource that waits for a module with a check, and whose action is %s, has the cycles %j', (action, cycles) => {
  const source = {
    'main.tf': `module "m" { source = "./m" }\n${declare('late', 'depends_on = [module.m]')}`,
    'm/main.tf': CHECK,
  };
  expect(cyclesIn(buildApplyGraph(runFor(source, { 'module.m.data.t.probe': 'read', 't.late': action })))).toEqual(
    cycles,
  );
});

test('OpenTofu forgets the old object before it creates the new one', () => {
  expect(orderOf(runFor(NETWORK, { 't.network': 'forget-create' }))).toEqual(['t.network (forget)', 't.network']);
});

test('a destroy waits for an action that runs before a change', () => {
  const trigger = 'lifecycle {\naction_trigger {\nevents = [before_create]\nactions = [action.t.warn]\n}\n}';
  const source = `${NETWORK}${declare('server', trigger)}action "t" "warn" {\nconfig { id = t.network.id }\n}`;
  const run = runFor(source, { 't.network': 'delete-create', 't.server': onNetwork('delete-create') });
  expect(cyclesIn(buildApplyGraph(run))).toEqual([['t.network', 't.network (destroy)', 't.server (destroy)']]);
});

test('an apply does not wait for what an `import` block reads', () => {
  const source = `${NETWORK}${declare('server')}import {\nto = t.server\nid = t.network.name\n}`;
  expect(waitsIn(runFor(source, { 't.network': 'update', 't.server': 'update' }))['t.server']).toEqual([]);
});
