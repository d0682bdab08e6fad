import { stepKey, type Files } from '../../parser/index.js';
import { innerEdges, smallCut, type Cycle } from '../cycles/index.js';
import { argumentText, listed, stepsAfter } from '../editing/index.js';
import { DEFAULT_WORKSPACE } from '../knowledge/index.js';
import { referencesTo } from '../refactors/index.js';
import type { RootGraph } from '../roots/index.js';
import { toFinding, type Finding } from './finding.js';
import type { RuleDescription } from './rule.js';
import { isSilenced } from './silencing.js';

/** This rule looks between root modules, so it runs apart from those that look into one. */
export const STATE_CYCLE: RuleDescription = {
  name: 'state-cycle',
  about: "Root modules read each other's state",
  remedy: 'Move what needs the later outputs to the later root module, or to a new one.',
  details: [
    'They do so through `terraform_remote_state` or `tfe_outputs`, matched by backend settings. The finding names the outputs that flow backwards.',
    "Under **All roots** or `--all-roots` it is an error on a first apply, when none can go first. It is a warning in the steady state, when the reads name different workspaces, or when a match is only possible. The status counts it as a cycle, but the finding's severity decides the exit code, so it passes `--fail-on cycle`.",
    'Each root on the loop also has it as a warning, where the others lie in the same PATH or workspace.',
  ],
  severity: 'error',
};

export function stateCycles(
  files: Files,
  { modules, stateWaits }: RootGraph,
  cycles: readonly Cycle[],
  isFirstApply: boolean,
): Finding[] {
  const outputsRead = ({ from, sites }: Cycle['loop'][number]): string[] => {
    const module = modules.get(from.id);
    const uses = module ? sites.flatMap(({ attribute }) => referencesTo(module, attribute)) : [];
    const keys = uses
      .map(({ reference }) => stepsAfter(reference).map(stepKey))
      .map((steps) => steps[steps.indexOf('outputs') + 1]);
    return [...new Set(keys.filter((key) => typeof key === 'string'))];
  };
  // A workspace that cannot be told is the same wherever it is written in the same way.
  const workspacesRead = ({ from, to }: Cycle['loop'][number]): string[] => {
    const waits = stateWaits.filter((wait) => wait.from === from.id && wait.to === to.id);
    const names = waits.map(({ workspace, site }) => {
      const lookup = modules.get(from.id)?.declarations.get(site.attribute);
      return workspace ?? (lookup && argumentText(files, lookup.block, 'workspace')) ?? '';
    });
    return names.length ? names : [DEFAULT_WORKSPACE];
  };
  return cycles.flatMap((cycle) => {
    // The read that carries the fewest outputs is the likeliest to be the backward one.
    const loop = cycle.loop.toSorted((a, b) => outputsRead(a).length - outputsRead(b).length);
    const backwards = smallCut({ ...cycle, loop }).edges;
    const span = backwards[0]?.sites[0];
    if (
      !span ||
      innerEdges(cycle.nodes).some(({ sites }) =>
        sites.some((site) => isSilenced(files, STATE_CYCLE.name, site, undefined)),
      )
    )
      return [];
    const reads = (edge: Cycle['loop'][number]): string =>
      `\`${edge.from.id}\` reads ${listed(outputsRead(edge), 8) || 'the state'} of \`${edge.to.id}\``;
    const others = cycle.loop
      .filter((edge) => !backwards.includes(edge))
      .map(reads)
      .join('; ');
    const workspaces = cycle.loop.map(workspacesRead);
    const isOneWorkspace = workspaces.flat().some((name) => workspaces.every((names) => names.includes(name)));
    const problem = cycle.certain
      ? "read each other's state, so from nothing none can be applied first"
      : "may read each other's state, since a backend or a read is known only in part";
    return [
      toFinding(STATE_CYCLE, {
        severity: isFirstApply && isOneWorkspace && cycle.certain ? 'error' : 'warning',
        node: backwards[0]?.from.id ?? '',
        span,
        chain: [
          ...backwards.slice(0, 1).map(({ from }) => ({ node: from.id, span })),
          ...innerEdges(cycle.nodes).map(({ to, sites }) => ({ node: to.id, span: sites[0] })),
        ],
        message: `${listed(cycle.members)} ${problem}. Flowing backwards: ${backwards.map(reads).join('; ')}. ${others ? `The other way, ${others}. ` : ''}Move what needs those outputs to the later root, or to a new one.${isOneWorkspace ? '' : ' The reads name different workspaces, so they may not meet.'}`,
      }),
    ];
  });
}
