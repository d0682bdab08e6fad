import { expect, test } from 'vitest';
import { cyclesIn, declare, runFor } from '../../testing/apply-runs.js';
import { buildApplyGraph } from './build-apply-graph.js';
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
  expect(wayOutOf(run)).toEqual({ runs: undefined, isOverBudget: false });
});
