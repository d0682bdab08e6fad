import { expect, test } from 'vitest';
import { CREATE_FIRST, cyclesIn, declare, runFor } from '../../testing/apply-runs.js';
import { buildApplyGraph } from './build-apply-graph.js';
import { stageRun } from './stages.js';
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

test('a plan without a cycle is its own way out', () => {
  const { runs } = wayOutOf(runFor(declare('a'), { 't.a': 'create' }));
  expect(runs.map((stage) => [...stage.actions.keys()])).toEqual([['t.a']]);
});

test('no stages help where the source itself has the cycle', () => {
  const run = runFor(declare('a', 'input = t.b.id') + declare('b', 'input = t.a.id'), {
    't.a': 'create',
    't.b': 'create',
  });
  expect(wayOutOf(run)).toEqual({ runs: undefined, harms: [], isOverBudget: false });
});

const targetsOf = ({ runs }) => runs.map(({ run }) => run.targets);

test('what `create_before_destroy` keeps is not destroyed before its user has let go of it', () => {
  const { source, changes } = removedListener();
  const { runs, harms } = wayOutOf(runFor(source, changes));
  const runOfAction = (id) => runs.findIndex(({ actions }) => actions.has(id));
  expect(runOfAction('t.listener (destroy)')).toBeGreaterThanOrEqual(runOfAction('t.user'));
  expect(harms).toEqual([{ absent: [], interrupted: [], early: [], stillUsed: ['t.group'] }]);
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
  const destroy = { targets: ['t.queue'], isDestroy: true };
  const run = runFor(REVERSED, reversed(), { targets: ['t.role'] });
  expect(stageRun(run, destroy)).toBeDefined();
  const [user] = runFor('', { 't.user': { action: 'no-op', dependencies: ['t.queue'] } }).instances;
  expect(stageRun({ ...run, leftOut: [user] }, destroy)).toBeUndefined();
});
