import type { Location } from '../../parser/index.js';
import type { CycleReport, FixReport, Summary } from '../diagnosis/index.js';
import { impactNotes, splitCode, where } from './wording.js';

const MOST_LISTED = 50;

/** Inline code that no name can break out of. */
const code = (text: string): string => (text ? `\`${text.replaceAll('`', "'").replace(/\s+/g, ' ')}\`` : '');
const prose = (text: string): string =>
  splitCode(text)
    .map((part, i) => (i % 2 ? code(part) : part.replace(/\s+/g, ' ').replace(/[\\*_[\]<>&|~#@!]/g, '\\$&')))
    .join('');
const at = (location: Location | undefined): string => (location ? ` (${code(where(location))})` : '');

function bullets(lines: readonly string[]): string[] {
  const rest = lines.length - MOST_LISTED;
  return lines.length
    ? [
        [...lines.slice(0, MOST_LISTED), ...(rest > 0 ? [`and ${rest} more`] : [])]
          .map((line) => `- ${line}`)
          .join('\n'),
      ]
    : [];
}

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length ? [`### ${title}`, ...bullets(lines)] : [];

function fixLines({ title, summary, costs, cut, migration }: FixReport): string[] {
  const existing = migration?.steps.length
    ? ['For existing infrastructure:', ...bullets([...migration.steps, migration.plan].map(prose))]
    : [];
  const blocks = migration?.code ? [migration.code.replace(/^(?=.)/gm, '    ')] : [];
  return [
    `**Fix:** ${prose(title)}. ${prose(summary)}`,
    ...bullets([...cut.map(({ sentence, location }) => prose(sentence) + at(location)), ...costs.map(prose)]),
    ...existing,
    ...(blocks.length ? ['Blocks to fill in:', ...blocks] : []),
  ];
}

function cycleLines({ members, steps, certain, note, fixes: [best, ...others] }: CycleReport, i: number): string[] {
  return [
    `### ${certain ? 'Cycle' : 'Possible cycle'} ${i + 1}`,
    ...(steps.length
      ? [
          steps
            .slice(0, MOST_LISTED)
            .map(({ sentence, location }, step) => `${step + 1}. ${prose(sentence)}${at(location)}`)
            .join('\n'),
        ]
      : bullets(members.map(code))),
    ...(note ? [prose(note)] : []),
    ...(best ? fixLines(best) : []),
    ...(others.length ? ['Other ways:', ...bullets(others.map(({ title }) => prose(title)))] : []),
  ];
}

/** What follows a diagnosis while some steps are simulated on top of it. */
export function simulationToMarkdown(titles: readonly string[], status: string): string {
  return `\n${section(`Simulated, not applied: ${status.toLowerCase()}`, titles.map(prose)).join('\n\n')}\n`;
}

/** A diagnosis for a pull request. */
export function toMarkdown({ status, root, cycles, dataSources, findings, diagnostics, impact }: Summary): string {
  const parts = [
    `## Unknot: ${status}${root === '.' || root === '*' ? '' : ` in ${code(root)}`}`,
    ...cycles.slice(0, MOST_LISTED).flatMap(cycleLines),
    ...section(
      'Findings',
      findings.map(
        ({ severity, rule, message, location }) => `**${severity}** ${code(rule)}${at(location)}: ${prose(message)}`,
      ),
    ),
    ...section(
      'Data sources not read during plan',
      dataSources
        .filter(({ read, chain }) => read === 'apply' || chain.length)
        .map(({ id, read, explanation }) => `${code(id)}: **${read}**. ${prose(explanation)}`),
    ),
    ...section(
      'Impact of the replacement',
      impact
        ? [
            ...impactNotes(impact).map(prose),
            ...impact.effects.map(({ id, effect, explanation }) => `${code(id)}: **${effect}**. ${prose(explanation)}`),
          ]
        : [],
    ),
    ...section(
      'Problems in the input',
      diagnostics.map(({ severity, message, location }) => `**${severity}**${at(location)}: ${prose(message)}`),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}
