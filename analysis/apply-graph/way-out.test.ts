import { expect, test } from 'vitest';
import { CREATE_FIRST, cyclesIn, declare, runFor } from '../../testing/apply-runs.js';
import { buildApplyGraph } from './build-apply-graph.js';
import { harmsOf } from './harm.js';
import { suspectsOfHiddenCycle } from './hidden-flags.js';
import { withMovesFirst } from './moves-first.js';
import { buildLastRun } from './stages.js';
import { targetedDestroy, targetedRun } from './targeting.js';
import { searchWayOut } from './way-out.js';

function wayOutOf(run) {
  const search = searchWayOut(buildApplyGraph(run));
  let step = search.next();
  while (!step.done) step = search.next();
  return step.value;
}

/** A removed listener must outlive the update of its user, but the group that it needed is destroyed before that. */
function removedListener(suffix = '') {
  const [group, listener, user] = ['group', 'listener', 'user'].map((name) => name + suffix);
  return {
    source: declare(group) + declare(user, `input = t.${group}.id`),
    changes: {
      [`t.${group}`]: 'delete-create',
      [`t.${listener}`]: { action: 'delete', dependencies: [`t.${group}`], createBeforeDestroy: true },
      [`t.${user}`]: { action: 'update', dependencies: [`t.${listener}`, `t.${group}`] },
    },
  };
}

const actionsOf = (graphs) => graphs.flatMap(({ actions }) => [...actions.keys()]).sort();

test('a cycle is broken by a targeted run and a full one, which between them do each action once', () => {
  const { source, changes } = removedListener();
  const run = runFor(source, changes);
  const whole = buildApplyGraph(run);
  expect(cyclesIn(whole)).toEqual([['t.group', 't.group (destroy)', 't.listener (destroy)', 't.user']]);

  const { runs } = wayOutOf(run);
  expect(runs.map((stage) => stage.run.targets.length)).toEqual([1, 0]);
  expect(runs.flatMap(cyclesIn)).toEqual([]);
  expect(actionsOf(runs)).toEqual(actionsOf([whole]));
});

test('two cycles that have nothing to do with each other share one targeted run', () => {
  const [a, b] = [removedListener('_a'), removedListener('_b')];
  const run = runFor(a.source + b.source, { ...a.changes, ...b.changes });
  expect(cyclesIn(buildApplyGraph(run))).toHaveLength(2);
  const { runs } = wayOutOf(run);
  expect(runs.map((stage) => stage.run.targets.length)).toEqual([2, 0]);
  expect(runs.flatMap(cyclesIn)).toEqual([]);
});

test('a targeted run takes in both ends of a pending move', () => {
  const { source, changes } = removedListener();
  const moved = { 't.new': { action: 'no-op', movedFrom: 't.old' } };
  const { runs } = wayOutOf(runFor(source + declare('new'), { ...changes, ...moved }));
  expect(runs[0].run.targets).toEqual(expect.arrayContaining(['t.old', 't.new']));
});

test('a move that waits for the whole loop gets a run of its own, unless it waits for a new object too', () => {
  const source = REVERSED + declare('key') + declare('new', 'input = [t.role.id, t.queue.id, t.key.id]');
  const changes = { ...reversed(), 't.new': { action: 'no-op', movedFrom: 't.old' } };
  const { runs } = wayOutOf(runFor(source, changes));
  expect(runs.map(({ run }) => run.isRefreshOnly ?? run.targets)).toEqual([true, ['t.queue'], []]);
  expect(runs[0].run.targets).toEqual(['t.old', 't.new']);
  expect(runs[0].actions.size).toBe(0);

  const withNew = runFor(source, { ...changes, 't.key': 'create' });
  expect(withMovesFirst(withNew)).toBeUndefined();
});

test('a plan without a cycle is its own way out', () => {
  const { runs } = wayOutOf(runFor(declare('a'), { 't.a': 'create' }));
  expect(runs.map((stage) => [...stage.actions.keys()])).toEqual([['t.a']]);
});

test('no stages help where the source itself has the cycle', () => {
  const run = runFor(declare('a', 'input = t.b.id') + declare('b', 'input = t.a.id'), {
    't.a': 'create',
    't.b': 'create',
  });
  expect(wayOutOf(run)).toEqual({ runs: undefined, harms: [], assumesNoFlags: false, isOverBudget: false });
});

const targetsOf = ({ runs }) => runs.map(({ run }) => run.targets);

test('what `create_before_destroy` keeps is not destroyed before its user has let go of it', () => {
  const { source, changes } = removedListener();
  const { runs, harms } = wayOutOf(runFor(source, changes));
  const runOfAction = (id) => runs.findIndex(({ actions }) => actions.has(id));
  expect(runOfAction('t.listener (destroy)')).toBeGreaterThanOrEqual(runOfAction('t.user'));
  expect(harms).toEqual([{ kind: 'stillUsed', address: 't.group' }]);
});

test('a target that waits for a module takes in what was removed from it', () => {
  const source = {
    'main.tf': 'module "api" { source = "./api" }\n' + declare('deployment', 'depends_on = [module.api]', CREATE_FIRST),
    'api/main.tf': 'output "revision" { value = 2 }',
  };
  const changes = {
    'module.api.t.route': 'delete',
    't.deployment': { action: 'create-delete', dependencies: ['module.api.t.route'], createBeforeDestroy: true },
  };
  expect(targetsOf(wayOutOf(runFor(source, changes)))).toEqual([['module.api.t.route'], []]);
});

/** `role` was needed by `queue`, and it is to be the other way round. */
const reversed = (key = '') => ({
  [`t.queue${key}`]: { action: 'delete-create', dependencies: ['t.role'] },
  [`t.role${key}`]: { action: 'delete-create', dependencies: ['t.queue'] },
});
const REVERSED = declare('queue') + declare('role', 'input = t.queue.id');

test('the last run repeats what the plan excluded', () => {
  const { runs } = wayOutOf(runFor(REVERSED + declare('db'), reversed(), { excludes: ['t.db'] }));
  expect(runs.map(({ run }) => [run.targets, run.excludes])).toEqual([
    [['t.queue'], []],
    [[], ['t.db']],
  ]);
});

test('no run takes in an instance that the plan did not target', () => {
  const source = declare('queue', 'count = 2') + declare('role', 'count = 2', 'input = t.queue[0].id');
  const targets = ['t.queue[0]', 't.role[0]'];
  expect(targetsOf(wayOutOf(runFor(source, reversed('[0]'), { targets })))).toEqual([['t.queue[0]'], targets]);
});

test('where the limits of a plan are not stated, the runs name each change', () => {
  const run = runFor(REVERSED + declare('db'), reversed(), { hasUnstatedLimits: true });
  expect(targetsOf(wayOutOf(run))).toEqual([['t.queue'], ['t.role']]);
});

test('a targeted destroy is not used where it would take along what the plan leaves out', () => {
  const run = runFor(REVERSED, reversed(), { targets: ['t.role'] });
  expect(targetedDestroy(run, ['t.queue'])).toBeDefined();
  const [user] = runFor('', { 't.user': { action: 'no-op', dependencies: ['t.queue'] } }).instances;
  expect(targetedDestroy({ ...run, leftOut: [user] }, ['t.queue'])).toBeUndefined();
});

const addressesIn = ({ instances }) => instances.map(({ address }) => address);

test('a target that was removed from a module takes in the `depends_on` of the call', () => {
  const source = {
    'main.tf': declare('net') + 'module "m" {\nsource = "./m"\ndepends_on = [t.net]\n}',
    'm/main.tf': declare('kept'),
  };
  const run = runFor(source, {
    't.net': 'delete-create',
    'module.m.t.old': { action: 'delete', dependencies: ['t.net'], createBeforeDestroy: true },
  });
  expect(addressesIn(targetedRun(run, ['module.m.t.old']))).toEqual(['t.net', 'module.m.t.old']);
  expect(wayOutOf(run).runs.map(({ actions }) => [...actions.keys()])).toEqual([
    ['module.m.t.old (destroy)'],
    ['t.net', 't.net (destroy)'],
  ]);
});

const KEYED_CALL = 'module "m" {\nsource = "./m"\nfor_each = toset(["a", "b"])\n}';

function reversedIn(call) {
  return {
    [`${call}.t.queue`]: { action: 'delete-create', dependencies: ['module.m.t.role'] },
    [`${call}.t.role`]: { action: 'delete-create', dependencies: ['module.m.t.queue'] },
  };
}

test('a target in a repeated module has the key of each instance, as have the ends of a move', () => {
  const run = runFor(
    { 'main.tf': KEYED_CALL, 'm/main.tf': REVERSED + declare('new', 'count = 1') },
    {
      ...reversedIn('module.m["a"]'),
      ...reversedIn('module.m["b"]'),
      'module.m["a"].t.new[0]': { action: 'no-op', movedFrom: 'module.m["a"].t.old[0]' },
    },
  );
  expect(targetsOf(wayOutOf(run))).toEqual([
    ['module.m["a"].t.queue', 'module.m["b"].t.queue', 'module.m["a"].t.old', 'module.m["a"].t.new'],
    [],
  ]);
});

test('naming one instance does not leave out another that the run uses', () => {
  const run = runFor(declare('node', 'count = 1') + declare('user', 'input = t.node[0].id'), {
    't.node[0]': 'delete-create',
    't.node[1]': 'delete',
    't.user': 'update',
  });
  expect(targetedRun(run, ['t.node[1]']).targets).toEqual(['t.node[1]']);
  expect(targetedRun(run, ['t.node[1]', 't.user']).targets).toContain('t.node[0]');
});

test('the runs of a targeted plan destroy the old object of a dependency too', () => {
  const source = declare('cert', CREATE_FIRST) + declare('pool', 'input = t.cert.id');
  const changes = {
    't.cert': { action: 'create-delete', createBeforeDestroy: true },
    't.pool': { action: 'delete-create', dependencies: ['t.cert'] },
    't.listener': { action: 'delete', dependencies: ['t.cert', 't.pool'], createBeforeDestroy: true },
  };
  const { runs } = wayOutOf(runFor(source, changes, { targets: ['t.pool', 't.listener'] }));
  expect(actionsOf(runs)).toEqual(actionsOf([buildApplyGraph(runFor(source, changes))]));
});

test('runs that name each change also name what gives a replacement its flag', () => {
  const source = REVERSED + declare('cert') + declare('server', 'input = t.cert.arn', CREATE_FIRST);
  const changes = { ...reversed(), 't.cert': 'create-delete', 't.server': 'no-op' };
  const wayOut = wayOutOf(runFor(source, changes, { hasUnstatedLimits: true }));
  expect(targetsOf(wayOut)).toEqual([['t.queue'], ['t.role', 't.cert', 't.server']]);
  expect(wayOut.harms.map(({ kind }) => kind)).not.toContain('interrupted');
});

const AS_JSON = { form: 'json' };

test.each([true, false])('the runs from JSON hold where a removed object had the flag: %s', (createBeforeDestroy) => {
  const source = REVERSED + declare('pool');
  const listener = { action: 'delete', dependencies: ['t.pool'] };
  const changes = { ...reversed(), 't.pool': 'delete-create', 't.listener': listener };
  const wayOut = wayOutOf(runFor(source, changes, AS_JSON));
  expect(targetsOf(wayOut)).toEqual([['t.queue', 't.listener'], []]);
  expect(wayOut.assumesNoFlags).toBe(false);

  const real = runFor(source, { ...changes, 't.listener': { ...listener, createBeforeDestroy } });
  expect(cyclesIn(buildApplyGraph(targetedRun(real, ['t.queue', 't.listener'])))).toEqual([]);
});

test.each([
  ['an instance, which need not have inherited it', 't.subnet[1]', ['t.vm']],
  ['a single object, which would have inherited it', 't.subnet', []],
])('a hidden flag on what depends on %s', (_, subnet, suspects) => {
  const changes = {
    't.net': 'update',
    [subnet]: { action: 'delete', dependencies: ['t.net'] },
    't.vm': { action: 'delete', dependencies: ['t.net', 't.subnet'] },
  };
  expect(suspectsOfHiddenCycle(runFor(declare('net'), changes, AS_JSON))).toEqual(suspects);
});

const MIGRATE = declare('migrate', 'trigger = timestamp()');
const migration = { 't.migrate': { action: 'delete-create', forcedBy: ['trigger'], unknown: ['id', 'trigger'] } };

test('what every plan replaces is named where two runs must take it in', () => {
  const source = MIGRATE + declare('queue', 'depends_on = [t.migrate]') + declare('role', 'input = t.queue.id');
  const { harms } = wayOutOf(runFor(source, { ...migration, ...reversed() }));
  expect(harms).toContainEqual({ kind: 'replacedAgain', address: 't.migrate' });
});

test('what every plan replaces is left to the last run where another way exists', () => {
  const { changes } = removedListener();
  const source = MIGRATE + declare('group', 'depends_on = [t.migrate]') + declare('user', 'input = t.group.id');
  const { runs } = wayOutOf(runFor(source, { ...migration, ...changes }));
  expect(runs.map(({ actions }) => actions.has('t.migrate'))).toEqual([false, true]);
});

test('the last run creates again all that it destroys again', () => {
  const source = declare('migrate', 'count = 2', 'trigger = timestamp()') + declare('log', 'input = t.migrate[0].id');
  const changes = {
    't.migrate[0]': migration['t.migrate'],
    't.migrate[1]': migration['t.migrate'],
    't.log': { action: 'update', dependencies: ['t.migrate'] },
  };
  const rest = runFor(source, changes, { hasUnstatedLimits: true });
  const instances = rest.instances.map((each) => ({ ...each, isSurplus: each.resource !== 't.log' }));
  const { actions } = buildLastRun(buildApplyGraph, { ...rest, instances });
  expect([...actions.keys()]).toEqual(expect.arrayContaining(['t.migrate[1]', 't.migrate[1] (destroy)']));
});

test('a deposed object that may come along is named, and one that the plan left alone is a cost', () => {
  const source = declare('cert') + declare('server', 'input = t.cert.id');
  const run = runFor(source, { 't.cert': 'no-op', 't.server': { action: 'no-op', dependencies: ['t.cert'] } });
  const [cert, server] = run.instances.map((each) => ({ ...each, action: 'delete', deposed: 'old' }));
  const planned = { ...run, instances: [...run.instances, cert, server] };
  expect(targetedRun(planned, ['t.cert']).targets).toEqual(['t.cert', 't.server']);
  expect(targetedRun(planned, ['t.server']).instances).not.toContain(cert);

  const partial = { ...run, instances: [...run.instances, cert], leftOut: [server] };
  const stage = buildApplyGraph(targetedRun(partial, ['t.cert']));
  expect(harmsOf(partial, stage)).toEqual([{ kind: 'unplanned', address: 't.server' }]);
});

test('the last run does not name a deposed object that the plan left alone', () => {
  const source = declare('cert') + declare('server', 'input = t.cert.id');
  const run = runFor(source, { 't.cert': 'no-op', 't.server': { action: 'no-op', dependencies: ['t.cert'] } });
  const [cert, server] = run.instances.map((each) => ({ ...each, action: 'delete', deposed: 'old' }));
  const rest = { ...run, instances: [cert], leftOut: [server], hasUnstatedLimits: true };
  expect(buildLastRun(buildApplyGraph, rest).run.targets).toEqual(['t.cert']);
});

test.each([
  [[], true],
  [['t.old'], false],
])(
  'a destroy of a removed object, where a kept one formerly depended on %j, is sound: %s',
  (formerDependencies, isSound) => {
    const run = runFor(declare('kept'), { 't.old': 'delete', 't.kept': { action: 'no-op', formerDependencies } });
    expect(targetedDestroy(run, ['t.old']) !== undefined).toBe(isSound);
  },
);

test('the data sources of a moved module are targeted at both ends', () => {
  const { source, changes } = removedListener();
  const files = { 'main.tf': `${source}module "b" { source = "./m" }`, 'm/main.tf': `${declare('x')}data "t" "y" {}` };
  const moved = {
    'module.b.t.x': { action: 'no-op', movedFrom: 'module.a.t.x' },
    'module.b.data.t.y': 'read',
  };
  const { runs } = wayOutOf(runFor(files, { ...changes, ...moved }));
  expect(runs[0].run.targets).toEqual(expect.arrayContaining(['module.a.data.t.y', 'module.b.data.t.y']));
});

const triggering = (event) => `lifecycle {\naction_trigger {\nevents = [${event}]\nactions = [action.t.call]\n}\n}`;
const ACTION = 'action "t" "call" {\nconfig { url = t.hook.id }\n}\n';

test.each(['before_update', 'after_update'])('a target takes in what its action for %s refers to', (event) => {
  const source = ACTION + declare('hook') + declare('server', triggering(event));
  const run = runFor(source, { 't.hook': 'delete-create', 't.server': 'no-op' });
  expect(targetedRun(run, ['t.server']).targets).toEqual(['t.server', 't.hook']);
});

test('a plan in which an action runs before a change has a way out', () => {
  const { source, changes } = removedListener();
  const more = ACTION + declare('hook') + declare('server', triggering('before_update'));
  expect(wayOutOf(runFor(source + more, { ...changes, 't.hook': 'no-op', 't.server': 'update' })).runs).toHaveLength(2);
});
