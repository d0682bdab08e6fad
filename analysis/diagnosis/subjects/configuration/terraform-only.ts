import { buildConfiguration, gap, modulesOf, type Diagnostic } from '../../../../parser/index.js';
import { findCycles, type Examined } from '../../../cycles/index.js';
import { listed } from '../../../editing/index.js';

const isForOpenTofu = (path: string): boolean => /\.tofu(\.json)?$/.test(path);

/** Files are read as OpenTofu reads them. Nothing says which tool is used, so a cycle that only Terraform has is a gap. */
export function cycleOnlyForTerraform({ configuration, run, cycles }: Examined): Diagnostic[] {
  const { files, scopes, root, modules } = configuration;
  const isAffected = modulesOf(scopes).some((module) => module.files.some(({ path }) => isForOpenTofu(path)));
  if (cycles.length || !isAffected || !root.module) return [];
  const plain = new Map([...files].filter(([path]) => !isForOpenTofu(path)));
  const { graph } = buildConfiguration(plain, root.module.folder, modules, run.given.variables);
  const cycle = findCycles(graph).find(({ certain }) => certain);
  if (!cycle) return [];
  const message = `Terraform ignores the .tofu files, and so has a cycle through ${listed(cycle.members, 2)}. OpenTofu has none. To see it, open the folder without them.`;
  return [gap('warning', message, cycle.loop[0]?.sites[0])];
}
