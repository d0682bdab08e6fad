import { derivedOf, gravestFirst } from '../../parser/index.js';
import type { Finding } from '../findings/index.js';
import type { Analysis } from './analysis.js';

function runRules({ subject, project }: Analysis): Finding[] {
  const { rules } = project.settings;
  const findings = (subject.findings?.() ?? []).flatMap((finding) => {
    const severity = rules[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
  return findings.sort(gravestFirst);
}

/** Gravest first, at the severities that the settings give. */
export const findingsIn = (analysis: Analysis): Finding[] => derivedOf(analysis, runRules);
