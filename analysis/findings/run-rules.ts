import { addToGroup, gravestFirst, remembered } from '../../parser/index.js';
import { alwaysDeferred } from './always-deferred.js';
import { MISSING_MOVED, PREVENT_DESTROY } from './branch.js';
import { destroyedInUse } from './destroyed-in-use.js';
import { toFinding, type Finding } from './finding.js';
import { ignoreAllChanges } from './ignore-all-changes.js';
import { localFileRedeploy } from './local-file-redeploy.js';
import { missingOrder } from './missing-order/index.js';
import { MISSING_OUTPUT } from './missing-output.js';
import { missingReference } from './missing-reference.js';
import { mixedInlineStandalone } from './mixed-inline-standalone.js';
import { moduleDependsOn } from './module-depends-on.js';
import { moduleInput } from './module-input.js';
import { movedBlock } from './moved-block.js';
import { nameTaken } from './name-taken.js';
import { planTimeRace } from './plan-time-race.js';
import { providerFromResource } from './provider-from-resource.js';
import { providerVersion } from './provider-version.js';
import { readBack } from './read-back.js';
import { redundantDependsOn } from './redundant-depends-on.js';
import type { Observation, Rule, RuleContext, RuleDescription } from './rule.js';
import { hasDirective, isSilenced } from './silencing.js';
import { STATE_CYCLE } from './state-cycle.js';
import { unknownCount } from './unknown-count.js';

export const RULES: readonly Rule[] = [
  missingReference,
  moduleInput,
  movedBlock,
  unknownCount,
  missingOrder,
  planTimeRace,
  mixedInlineStandalone,
  destroyedInUse,
  nameTaken,
  providerFromResource,
  moduleDependsOn,
  readBack,
  alwaysDeferred,
  redundantDependsOn,
  providerVersion,
  localFileRedeploy,
  ignoreAllChanges,
];

/** Those that say why the replacement in a scenario fails. */
export const REPLACEMENT_RULES: readonly Rule[] = [destroyedInUse, nameTaken];

/** Every rule, those that look between root modules or revisions included. */
export const ALL_RULES: readonly RuleDescription[] = [
  ...RULES,
  STATE_CYCLE,
  MISSING_OUTPUT,
  MISSING_MOVED,
  PREVENT_DESTROY,
];

/** One place gives one finding, the gravest. Other errors there, as in other calls of its module, are its `repeats`. */
function gravestOf(rule: Rule, observations: readonly Observation[]): Finding[] {
  const [first, ...others] = observations.map((each) => toFinding(rule, each)).sort(gravestFirst);
  return first
    ? [{ ...first, repeats: others.filter(({ id, severity }) => severity === 'error' && id !== first.id) }]
    : [];
}

/** Gravest first. A module that is called twice has each of its findings once. */
export function findingsOf(context: RuleContext, rules: readonly Rule[] = RULES): Finding[] {
  const { files, graph, declared } = context.configuration;
  const findings = new Map<string, Finding>();
  const directives = new Map<string, boolean>();
  const maySilence = (file: string): boolean => remembered(directives, file, () => hasDirective(files.get(file) ?? ''));
  for (const rule of rules) {
    const byPlace = new Map<string, Observation[]>();
    for (const observation of rule.check(context)) {
      const { span, node } = observation;
      const declaration = declared[graph.byId.get(node)?.index ?? -1]?.declaration;
      if (maySilence(span.file) && isSilenced(files, rule.name, span, declaration?.span)) continue;
      addToGroup(byPlace, `${span.file} ${span.start}`, observation);
    }
    for (const finding of [...byPlace.values()].flatMap((observations) => gravestOf(rule, observations)))
      if (!findings.has(finding.id)) findings.set(finding.id, finding);
  }
  return [...findings.values()].sort(gravestFirst);
}
