import { distinct, stepKey, type Edge, type Files } from '../../parser/index.js';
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

function outputsRead({ modules }: RootGraph, { from, sites }: Edge): string[] {
  const module = modules.get(from.id);
  const uses = module ? sites.flatMap(({ attribute }) => referencesTo(module, attribute)) : [];
  const paths = uses.map(({ reference }) => stepsAfter(reference).map(stepKey));
  const keys = paths.map((steps) => steps[steps.indexOf('outputs') + 1]);
  return distinct(keys.filter((key) => typeof key === 'string'));
}

/** A workspace that cannot be told is the same wherever it is written in the same way. */
function workspacesRead(files: Files, { modules, stateWaits }: RootGraph, { from, to }: Edge): string[] {
  const waits = stateWaits.filter((wait) => wait.from === from.id && wait.to === to.id);
  const names = waits.map(({ workspace, site }) => {
    const lookup = modules.get(from.id)?.declarations.get(site.attribute);
    return workspace ?? (lookup && argumentText(files, lookup.block, 'workspace')) ?? '';
  });
  return names.length ? names : [DEFAULT_WORKSPACE];
}

function messageOf(roots: RootGraph, cycle: Cycle, backwards: readonly Edge[], isOneWorkspace: boolean): string {
  const read = (edge: Edge): string =>
    `\`${edge.from.id}\` reads ${listed(outputsRead(roots, edge), 8) || 'the state'} of \`${edge.to.id}\``;
  const forwards = cycle.loop.filter((edge) => !backwards.includes(edge));
  const problem = cycle.certain
    ? "read each other's state, so from nothing none can be applied first"
    : "may read each other's state, since a backend or a read is known only in part";
  const sentences = [`${listed(cycle.members)} ${problem}.`, `Flowing backwards: ${backwards.map(read).join('; ')}.`];
  if (forwards.length) sentences.push(`The other way, ${forwards.map(read).join('; ')}.`);
  sentences.push('Move what needs those outputs to the later root, or to a new one.');
  if (!isOneWorkspace) sentences.push('The reads name different workspaces, so they may not meet.');
  return sentences.join(' ');
}

export function stateCycles(
  files: Files,
  roots: RootGraph,
  cycles: readonly Cycle[],
  isFirstApply: boolean,
): Finding[] {
  const hasSilencedSite = ({ sites }: Edge): boolean =>
    sites.some((site) => isSilenced(files, STATE_CYCLE.name, site, undefined));
  return cycles.flatMap((cycle) => {
    // The read that carries the fewest outputs is the likeliest to be the backward one.
    const loop = cycle.loop.toSorted((a, b) => outputsRead(roots, a).length - outputsRead(roots, b).length);
    const backwards = smallCut({ ...cycle, loop }).edges;
    const [first] = backwards;
    const span = first?.sites[0];
    const edges = innerEdges(cycle.nodes);
    if (!first || !span || edges.some(hasSilencedSite)) return [];
    const workspaces = cycle.loop.map((edge) => workspacesRead(files, roots, edge));
    const isOneWorkspace = workspaces.flat().some((name) => workspaces.every((names) => names.includes(name)));
    return toFinding(STATE_CYCLE, {
      severity: isFirstApply && isOneWorkspace && cycle.certain ? 'error' : 'warning',
      node: first.from.id,
      span,
      chain: [{ node: first.from.id, span }, ...edges.map(({ to, sites }) => ({ node: to.id, span: sites[0] }))],
      message: messageOf(roots, cycle, backwards, isOneWorkspace),
    });
  });
}
