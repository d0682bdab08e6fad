import {
  isWithinModule,
  printKey,
  type Configuration,
  type Declaration,
  type GraphNode,
} from '../../../parser/index.js';
import { layOut, lifecycleFlag, listed, repetitionArgument } from '../../editing/index.js';
import { isImportable } from '../../knowledge/index.js';
import { createRun, instancesOfNode, type Given, type Instance } from '../../predict/index.js';
import type { Migration } from '../proposal.js';

const MOST_IMPORTS = 100;

function instanceAddress({ module: { call }, declaration, key }: Instance): string {
  const repetition = repetitionArgument(declaration.block)?.name;
  const anyKey = repetition === 'count' ? '[INDEX]' : '["KEY"]';
  const own = declaration.address + (repetition && key === undefined ? anyKey : printKey(key));
  return call ? `${instanceAddress(call)}.${own}` : own;
}

/** The resources that leave, those inside module calls too, and the calls whose resources cannot be seen. */
function leavingNodes({ graph }: Configuration, units: readonly Declaration[]): GraphNode[] {
  const isLeaving = ({ id, module }: GraphNode): boolean =>
    units.some(({ address, kind }) => (kind === 'module' ? isWithinModule(module, address) : id === address));
  return graph.nodes.filter((node) => (node.kind === 'resource' || node.missing === 'source') && isLeaving(node));
}

export function migrationFor(
  configuration: Configuration,
  given: Given,
  folder: string,
  units: readonly Declaration[],
  inputs: readonly string[],
): Migration {
  const run = createRun(configuration, { start: 'steady', replace: [] }, given);
  const nodes = leavingNodes(configuration, units);
  const canImport = ({ index }: GraphNode): boolean =>
    isImportable(configuration.declared[index]?.declaration.type ?? '');
  const targets = nodes
    .filter(canImport)
    .flatMap((node) =>
      instancesOfNode(run, node).map((instance) => instanceAddress(instance) + (node.missing ? '.TYPE.NAME' : '')),
    );
  const recreated = nodes.filter((node) => !canImport(node)).map(({ id }) => id);
  const guarded = units.filter(({ block }) => lifecycleFlag(block, 'prevent_destroy')).map(({ address }) => address);
  const fed = inputs.length ? ` with ${listed(inputs)} from \`terraform output -json\`` : '';
  const steps = [
    'Note the id of each object that leaves, with `terraform state show ADDRESS`.',
    'Apply the first root. Its `removed` blocks (Terraform 1.7 or later) forget those objects without destroying them.',
    `Give \`${folder}\` a backend of its own, add the blocks below to it with real ids, one for each instance, and apply it${fed}.`,
    `From then on, apply the first root and then \`${folder}\`, and destroy in the opposite order.`,
  ];
  if (recreated.length)
    steps.push(
      `${listed(recreated)} cannot be imported. Carry it over with \`terraform state mv -state-out\`, or \`${folder}\` creates it anew and runs its provisioners again.`,
    );
  if (guarded.length)
    steps.push(
      `${listed(guarded)} has \`prevent_destroy\`, which does not guard it once its block has left the first root.`,
    );
  return {
    steps,
    code: layOut(
      targets
        .slice(0, MOST_IMPORTS)
        .map((to) => `import {\nto = ${to}\nid = "ID"\n}`)
        .join('\n\n'),
    ),
    plan: `The first root's plan must say that these objects will no longer be managed, and destroy nothing. The plan of \`${folder}\` must import them, and replace nothing.`,
  };
}
