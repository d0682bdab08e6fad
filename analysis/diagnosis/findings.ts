import { derivedOf, gravestFirst } from '../../parser/index.js';
import type { Finding } from '../findings/index.js';
import type { Analysis } from './analysis.js';
import { findingsOfFailedRun } from './printed/errors/failed-run.js';

function runRules(analysis: Analysis): Finding[] {
  const { subject, project } = analysis;
  const { rules } = project.settings;
  const findings = [...(subject.findings?.() ?? []), ...findingsOfFailedRun(analysis)].flatMap((finding) => {
    const severity = rules[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
  return findings.sort(gravestFirst);
}

/** Gravest first, at the severities that the settings give. */
export const findingsIn = (analysis: Analysis): Finding[] => derivedOf(analysis, runRules);
