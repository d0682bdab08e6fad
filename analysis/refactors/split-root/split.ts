import { joinPath, relativePath, type Configuration, type GraphNode } from '../../../parser/index.js';
import { Immovable, isManaged, listed, relocateIntoRoot, type RootMove } from '../../editing/index.js';
import { WORKLOAD_PROVIDER } from '../../knowledge/index.js';
import type { Given } from '../../predict/index.js';
import { RISK, unfit, type Proposal } from '../proposal.js';
import { costsOf } from './costs.js';
import { migrationOf } from './migration.js';
import { leavingWith } from './partition.js';

function freeFolder({ files, root }: Configuration, { runtime }: Given, wanted: string): string {
  const isTaken = (name: string): boolean => {
    const folder = joinPath(root.module?.folder ?? '.', name);
    const holdsSource = [...files.keys()].some((path) => path.startsWith(`${folder}/`));
    return holdsSource || runtime.dataFiles.find(folder, true, () => true).length > 0;
  };
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}

function moveFor(configuration: Configuration, provider: GraphNode, given: Given, folder: string): RootMove {
  try {
    return relocateIntoRoot(configuration, given.runtime.schemas, leavingWith(configuration, provider), folder);
  } catch (error) {
    if (error instanceof Immovable) unfit(error.message);
    throw error;
  }
}

/** Moves a provider's resources, and what depends on them, to a root of their own. */
export function splitAtProvider(configuration: Configuration, provider: GraphNode, given: Given): Proposal {
  const { name, address } = configuration.declared[provider.index]?.declaration ?? unfit('the provider has no block');
  const label = address.slice('provider.'.length);
  const wanted = (WORKLOAD_PROVIDER.test(name) ? 'workloads' : name) + label.slice(name.length).replace('.', '-');
  const move = moveFor(configuration, provider, given, freeFolder(configuration, given, wanted));
  const objects = [...move.second].filter(isManaged).map((unit) => unit.address);
  const variableFiles = (given.variables ?? []).flatMap((setting) =>
    'file' in setting ? relativePath(configuration.root.module?.folder ?? '.', setting.file) : [],
  );
  return {
    kind: 'split-root',
    subject: label,
    builder: move.builder,
    risk: RISK.splitsState,
    safety: 'moves-state',
    relocation: move.relocation,
    title: `Move ${listed(objects, 2) || 'the lookups'} to a second root, \`${move.folder}\``,
    summary: `The \`${label}\` provider is then configured from the first root's outputs, after what it needs exists.`,
    costs: costsOf(move),
    migration: migrationOf(move, variableFiles),
  };
}
