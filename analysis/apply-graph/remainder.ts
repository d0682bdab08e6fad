import { groupBy, remembered } from '../../parser/index.js';
import type { ApplyGraph } from './build-apply-graph.js';
import { isCreator, isDestroyer, type Action } from './build.js';
import { deletes, isConfigured, objectKey, withFlag, type ApplyRun, type PlannedInstance } from './run.js';
import { dependenciesInSource } from './wiring.js';

const LEFT_OVER = 'left-over';

function withRepeat(settled: PlannedInstance, isFlagged: boolean): PlannedInstance {
  // Every run reads the data source of a `check` block.
  const action = settled.isInCheck ? 'read' : settled.recursAs;
  return action ? withFlag({ ...settled, action, isSurplus: true }, isFlagged) : settled;
}

/** What the next plan holds of an instance, once a stage has done some of its actions. */
function afterStage(
  instance: PlannedInstance,
  done: readonly Action[],
  dependencies: () => readonly string[],
): PlannedInstance[] {
  const isCreated = done.some(isCreator);
  const isGone = done.some((action) => isDestroyer(action) || action.does === 'forget');
  const unmoved = { ...instance, movedFrom: undefined };
  if (!isConfigured(instance)) return isGone ? [] : [unmoved];
  if (!isCreated && !isGone) return [unmoved];
  // A repeat that was begun has to be finished like any change.
  const begun = { ...unmoved, reason: undefined, isSurplus: false };
  if (!isCreated) return [{ ...begun, action: 'create', dependencies: undefined }];
  const settled: PlannedInstance = { ...begun, action: 'no-op', dependencies: dependencies() };
  const current = withRepeat(settled, instance.isFlaggedInState || instance.action === 'create-delete');
  return deletes(instance) && !isGone ? [current, { ...settled, action: 'delete', deposed: LEFT_OVER }] : [current];
}

/** What is left to do after a stage. */
export function remainderOf(whole: ApplyRun, stage: ApplyGraph): ApplyRun {
  const done = groupBy(stage.actions.values(), (action) => objectKey(action.instance));
  const known = new Map<string, readonly string[]>();
  const instances = whole.instances.flatMap((instance) => {
    const { resource } = instance;
    const dependencies = (): readonly string[] =>
      remembered(known, resource, () => [...dependenciesInSource(whole.wiring, resource)]);
    return afterStage(instance, done.get(objectKey(instance)) ?? [], dependencies);
  });
  // A deposed object is ordered by the dependencies of the current one.
  const current = new Map(
    instances.filter(({ deposed }) => !deposed).map(({ address, dependencies }) => [address, dependencies]),
  );
  return {
    ...whole,
    leftOut: whole.leftOut.filter((each) => !done.has(objectKey(each))),
    instances: instances.map((each) => (each.deposed ? { ...each, dependencies: current.get(each.address) } : each)),
  };
}
