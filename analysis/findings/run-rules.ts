import { gravestFirst } from '../../parser/index.js';
import { propose, type Proposal } from '../refactors/index.js';
import { alwaysDeferred } from './always-deferred.js';
import { ignoreAllChanges } from './ignore-all-changes.js';
import { localFileRedeploy } from './local-file-redeploy.js';
import { mixedInlineStandalone } from './mixed-inline-standalone.js';
import { moduleDependsOn } from './module-depends-on.js';
import { planTimeRace } from './plan-time-race.js';
import { providerFromResource } from './provider-from-resource.js';
import { providerVersion } from './provider-version.js';
import { readBack } from './read-back.js';
import { redundantDependsOn } from './redundant-depends-on.js';
import type { Observation, Rule, RuleContext } from './rule.js';
import { isSilenced } from './silencing.js';
import { unknownCount } from './unknown-count.js';

export const RULES: readonly Rule[] = [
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

export interface Finding extends Omit<Observation, 'attempts'> {
  readonly rule: string;
  /** Not yet tried out. */
  readonly proposals: readonly Proposal[];
}

/** Gravest first. A module that is called twice has each of its findings once. */
export function findingsOf(context: RuleContext, rules: readonly Rule[] = RULES): Finding[] {
  const { files, graph, declared } = context.configuration;
  const findings = new Map<string, Finding>();
  for (const { name, check } of rules) {
    for (const { attempts = [], ...observation } of check(context)) {
      const key = `${name} ${observation.span.file} ${observation.span.start}`;
      const declaration = declared[graph.byId.get(observation.node)?.index ?? -1]?.declaration;
      if (findings.has(key) || isSilenced(files, name, observation.span, declaration?.span)) continue;
      findings.set(key, {
        ...observation,
        rule: name,
        proposals: attempts.flatMap((attempt) => propose(attempt) ?? []),
      });
    }
  }
  return [...findings.values()].sort(gravestFirst);
}
