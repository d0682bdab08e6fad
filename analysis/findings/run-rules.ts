import { gravestFirst, remembered } from '../../parser/index.js';
import { alwaysDeferred } from './always-deferred.js';
import { toFinding, type Finding } from './finding.js';
import { ignoreAllChanges } from './ignore-all-changes.js';
import { localFileRedeploy } from './local-file-redeploy.js';
import { missingReference } from './missing-reference.js';
import { mixedInlineStandalone } from './mixed-inline-standalone.js';
import { moduleDependsOn } from './module-depends-on.js';
import { moduleInput } from './module-input.js';
import { planTimeRace } from './plan-time-race.js';
import { providerFromResource } from './provider-from-resource.js';
import { providerVersion } from './provider-version.js';
import { readBack } from './read-back.js';
import { redundantDependsOn } from './redundant-depends-on.js';
import type { Rule, RuleContext, RuleDescription } from './rule.js';
import { hasDirective, isSilenced } from './silencing.js';
import { STATE_CYCLE } from './state-cycle.js';
import { unknownCount } from './unknown-count.js';

export const RULES: readonly Rule[] = [
  missingReference,
  moduleInput,
  unknownCount,
  planTimeRace,
  mixedInlineStandalone,
  providerFromResource,
  moduleDependsOn,
  readBack,
  alwaysDeferred,
  redundantDependsOn,
  providerVersion,
  localFileRedeploy,
  ignoreAllChanges,
];

/** Every rule, those that look between root modules included. */
export const ALL_RULES: readonly RuleDescription[] = [...RULES, STATE_CYCLE];

/** Gravest first. A module that is called twice has each of its findings once. */
export function findingsOf(context: RuleContext, rules: readonly Rule[] = RULES): Finding[] {
  const { files, graph, declared } = context.configuration;
  const findings = new Map<string, Finding>();
  const directives = new Map<string, boolean>();
  const maySilence = (file: string): boolean => remembered(directives, file, () => hasDirective(files.get(file) ?? ''));
  for (const rule of rules) {
    const places = new Set<string>();
    for (const observation of rule.check(context)) {
      const { span, node } = observation;
      const place = `${span.file} ${span.start}`;
      const declaration = declared[graph.byId.get(node)?.index ?? -1]?.declaration;
      if (places.has(place)) continue;
      if (maySilence(span.file) && isSilenced(files, rule.name, span, declaration?.span)) continue;
      places.add(place);
      const finding = toFinding(rule, observation);
      if (!findings.has(finding.id)) findings.set(finding.id, finding);
    }
  }
  return [...findings.values()].sort(gravestFirst);
}
