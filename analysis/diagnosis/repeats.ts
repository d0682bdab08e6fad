// A report has one finding for each place. Whether that is new rests on every object that it stands for.
import { remembered } from '../../parser/index.js';
import type { Finding } from '../findings/index.js';
import type { Analysis } from './analysis.js';
import { describeFinding } from './describe.js';
import { findingsIn } from './findings.js';
import type { FindingReport, Summary } from './report.js';

/** The same for a finding and its repeats. */
export const placeKey = ({ rule, location }: FindingReport): string => JSON.stringify([rule, location]);

/** Each finding is followed by its repeats, at the severity that the settings give it. */
export function findingsWithRepeats(analysis: Analysis): Finding[] {
  return findingsIn(analysis).flatMap((finding) => {
    const { repeats = [], severity } = finding;
    return [finding, ...repeats.map((repeat) => ({ ...repeat, severity }))];
  });
}

export function withRepeats(summary: Summary, analysis: Analysis): Summary {
  return { ...summary, findings: findingsWithRepeats(analysis).map((finding) => describeFinding(analysis, finding)) };
}

/** Keeps the first that is left at each place. */
export function withoutRepeats(summary: Summary): Summary {
  const byPlace = new Map<string, FindingReport>();
  for (const finding of summary.findings) remembered(byPlace, placeKey(finding), () => finding);
  return { ...summary, findings: [...byPlace.values()] };
}
