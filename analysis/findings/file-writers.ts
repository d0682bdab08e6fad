// The steps that write files, and where.
import { distinct, isDestroyProvisioner, joinPath, type Attribute, type Block } from '../../parser/index.js';
import { ARCHIVE, WRITTEN_ARGUMENT } from '../knowledge/index.js';
import { instancesOfNode } from '../predict/index.js';
import { instanceNumbers } from './file-readers.js';
import { partlyKnown } from './known-text.js';
import { inGraphOrder, nodesOfTypes, ownResources, ownResourcesWithBlocks, type DeclaredNode } from './own-nodes.js';
import type { RuleContext } from './rule.js';

export interface FileWriter extends DeclaredNode {
  readonly paths: readonly string[];
  /** It installs or builds something, and where that lands cannot be told. */
  readonly buildsElsewhere: boolean;
  /** It builds in a folder of its own, and may send the result out of that. */
  readonly mayWriteOutside: boolean;
}

function runsOnCreation(block: Block): boolean {
  return block.type === 'provisioner' && block.labels[0] === 'local-exec' && !isDestroyProvisioner(block);
}

function asWriter(context: RuleContext, owner: DeclaredNode): FileWriter | undefined {
  const { type, block } = owner.declaration;
  const provisioners = block.blocks.filter(runsOnCreation);
  const output = block.attributes.get(WRITTEN_ARGUMENT.get(type) ?? '');
  if ((!provisioners.length && !output) || !instancesOfNode(context.firstApply, owner.node).length) return undefined;
  const instances = instanceNumbers(context, owner);
  const text = (attribute: Attribute | undefined, instance: number): string =>
    attribute ? partlyKnown(context, owner, attribute.value, instance).text : '.';
  const effects = provisioners.flatMap(({ attributes }) =>
    instances.flatMap(
      (i) => context.readCommand?.(text(attributes.get('command'), i), text(attributes.get('working_dir'), i)) ?? [],
    ),
  );
  const files = output ? instances.map((i) => joinPath(text(output, i))) : [];
  return {
    ...owner,
    paths: distinct([...files, ...effects.flatMap(({ written }) => written)]),
    buildsElsewhere: effects.some(({ writesAnywhere }) => writesAnywhere),
    mayWriteOutside: effects.some(({ mayWriteOutside }) => mayWriteOutside),
  };
}

/** The archives that are data sources. Each writes its file when it is read. */
export function archiveLookups(context: RuleContext): FileWriter[] {
  const archives = nodesOfTypes(context.configuration, new Set([ARCHIVE.type]));
  return archives.flatMap((owner) => (owner.declaration.kind === 'data' && asWriter(context, owner)) || []);
}

export function fileWriters(context: RuleContext): FileWriter[] {
  const { configuration } = context;
  const withBlocks = ownResourcesWithBlocks(configuration).filter(
    ({ declaration }) => !WRITTEN_ARGUMENT.has(declaration.type),
  );
  const owners = [...withBlocks, ...ownResources(configuration, WRITTEN_ARGUMENT)];
  return inGraphOrder(owners).flatMap((owner) => asWriter(context, owner) ?? []);
}
