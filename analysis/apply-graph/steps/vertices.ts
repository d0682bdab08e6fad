import { addNode, type Block, type InstanceOperation } from '../../../parser/index.js';
import type { PlannedChange } from '../../../parser/plan/index.js';
import { lifecycleOf } from '../../editing/index.js';
import { configurationNode, joinTeams, type ApplyBuild } from '../build.js';
import type { PlannedInstance } from '../run.js';
import { blockOf, isResource } from '../wiring.js';

/** The plan graph's vertices, where a resource's now stands for working out its instances. */
export function addConfiguration({ run, vertices, twins }: ApplyBuild): void {
  for (const node of run.wiring.graph.nodes) {
    const id = isResource(node) ? `${node.id} (expand)` : node.id;
    twins.push(addNode(vertices, id, node.kind, node.module, node.span, node.missing));
  }
}

function hasConditions(block: Block | undefined): boolean {
  return !!block && !!lifecycleOf(block)?.blocks.some(({ type }) => type.endsWith('condition'));
}

function operationsOf(instance: PlannedInstance, block: Block | undefined): InstanceOperation['does'][] {
  switch (instance.action) {
    case 'no-op':
      return hasConditions(block) && !instance.deposed ? ['check'] : [];
    case 'delete':
      return [instance.deposed ? 'destroy-old' : 'destroy'];
    case 'delete-create':
      return ['create', 'destroy'];
    case 'create-delete':
      return ['create', 'destroy-old'];
    case 'create-forget':
    case 'forget-create':
      return ['create', 'forget'];
    case 'unknown':
      return [];
    default:
      return [instance.action];
  }
}

/** Terraform draws a new deposed key at random, so the old object of a replacement is named without one. */
export function actionId({ address, deposed }: PlannedChange, does: InstanceOperation['does']): string {
  if (does === 'destroy-old') return `${address} (destroy deposed${deposed ? ` ${deposed}` : ''})`;
  if (does === 'forget') return `${address} (forget${deposed ? ` deposed ${deposed}` : ''})`;
  return does === 'destroy' ? `${address} (destroy)` : address;
}

/**
 * A vertex for each thing that is done to an instance. Where a hidden flag is tried, the object gets a destroyer for each
 * answer. The create-first one waits for all that the other does, so no loop needs both.
 */
export function addActions(build: ApplyBuild): void {
  for (const instance of build.run.instances) {
    const declared = configurationNode(build, instance);
    const isSupposed = instance.isFlagHidden && !!build.run.triesHiddenFlags;
    const operations = operationsOf(instance, blockOf(build.run.wiring, declared));
    if (isSupposed) operations.push('destroy-old');
    for (const does of operations) {
      const node = addNode(
        build.vertices,
        actionId(instance, does),
        instance.parsed.kind,
        instance.module,
        declared?.span,
      );
      const isCreateFirst = does === 'destroy-old' || (does === 'destroy' && instance.isFlaggedInState);
      const action = { node, instance, does, isCreateFirst, isSupposed };
      build.actions.set(node, action);
      if (does !== 'forget') joinTeams(build, action);
    }
  }
}
