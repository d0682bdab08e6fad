// Which names are shown together, and so must be told apart.
import type { CycleReport, FindingReport, FixReport } from '../diagnosis/index.js';
import type { FindingEntry } from './entries.js';
import type { ErrorEntry } from './reported.js';
import { shortNames, type ShortNames } from './short-names.js';

function textsOf({ title, summary, costs, cut, obstacles = [] }: FixReport): string[] {
  return [title, summary, ...costs, ...obstacles, ...cut.map(({ sentence }) => sentence)];
}

export function namesInCycle({ members, steps, written = [], fixes }: CycleReport, usualRoom: number): ShortNames {
  const sentences = [...steps, ...written].map(({ sentence }) => sentence);
  return shortNames(members, [...sentences, ...fixes.flatMap(textsOf)], usualRoom);
}

export function namesInFinding({ node, chain, message, fixes }: FindingReport): ShortNames {
  return shortNames([node, ...chain.map((link) => link.node)], [message, ...fixes.flatMap(textsOf)]);
}

export function namesInEntry({ finding, message, members }: FindingEntry): ShortNames {
  if (members.length < 2) return namesInFinding(finding);
  const nodes = members.map(({ node }) => node);
  return shortNames(nodes, [message, ...finding.fixes.flatMap(textsOf)]);
}

export function namesInFixes(fixes: readonly FixReport[]): ShortNames {
  return shortNames([], fixes.flatMap(textsOf));
}

export function namesInError({ error, blocks, explaining, sentences, leads }: ErrorEntry): ShortNames {
  const links = [...(error.chain ?? []), ...(explaining?.members ?? []), ...(explaining?.finding.chain ?? [])];
  const ids = [...blocks.flatMap(({ name }) => name ?? []), ...links.map(({ node }) => node)];
  const fixes = [...(explaining?.finding.fixes ?? []), ...leads.flatMap((lead) => lead.fixes)];
  const texts = [...sentences, explaining?.message ?? '', ...leads.map(({ sentence }) => sentence)];
  return shortNames([...ids, ...leads.map(({ address }) => address)], [...texts, ...fixes.flatMap(textsOf)]);
}
