import { addToGroup } from '../../parser/index.js';
import type { FindingReport } from '../diagnosis/index.js';

/** What a reader is shown as one finding. */
export interface FindingEntry {
  /** The first, whose severity and fixes stand for all. */
  readonly finding: FindingReport;
  readonly message: string;
  /** The findings of a group, and otherwise only the one. */
  readonly members: readonly FindingReport[];
}

/** The findings of one root, in their order, with each group as one. A group with one member left is that member. */
export function entriesOf(findings: readonly FindingReport[]): FindingEntry[] {
  const groups = new Map<string | FindingReport, FindingReport[]>();
  for (const finding of findings) addToGroup(groups, finding.group?.id ?? finding, finding);
  return [...groups.values()].flatMap((members) => {
    const [finding, another] = members;
    if (!finding) return [];
    return { finding, members, message: another && finding.group ? finding.group.message : finding.message };
  });
}
