import {
  FAILED_WORKAROUNDS,
  impactNotes,
  where,
  type CycleReport,
  type FixReport,
  type LinkReport,
  type OrderReport,
  type Place,
  type Summary,
} from '../analysis/index.js';
import type { Files, Severity } from '../parser/index.js';
import { printable, type Pen } from './terminal.js';

const MOST_LISTED = 40;
const WIDEST_EXCERPT = 160;
const COLOURS = { error: 'red', warning: 'yellow', note: 'dim' } as const;

const indent = (lines: readonly string[], by = 2): string[] =>
  lines.map((line) => (line ? ' '.repeat(by) + line : line));

function capped<T>(items: readonly T[], write: (item: T, i: number) => string[]): string[] {
  return [
    ...items.slice(0, MOST_LISTED).flatMap(write),
    ...(items.length > MOST_LISTED ? [`… and ${items.length - MOST_LISTED} more; --json has them all`] : []),
  ];
}

/** A place with its line of source, and the part that matters underlined. */
function excerpt({ paint }: Pen, files: Files, place: Place | undefined): string[] {
  if (!place) return [];
  const whole = (
    files
      .get(place.file)
      ?.replace(/^\uFEFF/, '')
      .split('\n', place.line)
      .at(-1) ?? ''
  )
    .trimEnd()
    .replaceAll('\t', ' ');
  const from = Math.max(whole.length - whole.trimStart().length, place.column > WIDEST_EXCERPT ? place.column - 40 : 0);
  const line = printable(whole.slice(from, from + WIDEST_EXCERPT));
  const start = Math.max(0, place.column - 1 - from);
  const end = Math.min(line.length, place.endLine === place.line ? place.endColumn - 1 - from : Infinity);
  const margin = printable(where(place));
  return [
    `${paint('dim', `${margin} │`)} ${line}`,
    `${' '.repeat(margin.length)} ${paint('dim', '│')} ${' '.repeat(start)}${paint('red', '^'.repeat(Math.max(1, end - start)))}`,
  ];
}

const chainLines = ({ paint }: Pen, chain: readonly LinkReport[]): string[] =>
  capped(chain.slice(1), ({ node, location }) => [
    `→ ${printable(node)} ${paint('dim', printable(where(location)))}`.trimEnd(),
  ]);

export function fixLines(
  pen: Pen,
  { id, kind, title, summary, costs, cut, migration, resolves }: FixReport,
  withMigration: boolean,
): string[] {
  const { paint, prose } = pen;
  const existing =
    migration && withMigration
      ? [
          'For existing infrastructure:',
          ...indent([...migration.steps, migration.plan].map((step) => `- ${prose(step)}`)),
          ...indent(
            printable(migration.code ?? '')
              .split('\n')
              .filter(Boolean),
            4,
          ),
        ]
      : [];
  return [
    `${paint('green', 'Fix:')} ${prose(title)}${kind !== 'manual' && resolves === false ? ' (one step of several)' : ''}${kind === 'manual' ? '' : paint('dim', `  [--fix ${id}]`)}`,
    ...indent([
      prose(summary),
      ...cut.map(({ sentence, location }) => `- ${prose(sentence)} ${printable(where(location))}`.trimEnd()),
      ...costs.map((cost) => `Cost: ${prose(cost)}`),
      ...existing,
    ]),
  ];
}

const briefFix = ({ paint, prose }: Pen, word: string, { title, id, kind }: FixReport): string =>
  `${paint('green', word)} ${prose(title)}${kind === 'manual' ? '' : paint('dim', `  [--fix ${id}]`)}`;

function cycleLines(
  pen: Pen,
  files: Files,
  { members, steps, certain, note, fixes: [best, ...others] }: CycleReport,
  i: number,
): string[] {
  const heading = `${certain ? 'Cycle' : 'Possible cycle'} ${i + 1}: ${members.length} ${members.length === 1 ? 'member' : 'members'}`;
  const loop = steps.length
    ? capped(steps, ({ sentence, location }, step) => [
        `${step + 1}. ${pen.prose(sentence)}`,
        ...indent(excerpt(pen, files, location), 3),
      ])
    : capped(members, (member) => [`- ${printable(member)}`]);
  return [
    '',
    pen.paint('bold', heading),
    ...indent([
      ...loop,
      ...(note ? [pen.prose(note)] : []),
      '',
      ...(best ? fixLines(pen, best, true) : []),
      ...others.map((fix) => briefFix(pen, 'Or:', fix)),
    ]),
  ];
}

function orderLines({ prose }: Pen, { create, destroy, longestChain, blocked, dependsOn }: OrderReport): string[] {
  const waves = (title: string, all: OrderReport['create']): string[] => [
    title,
    ...indent(all.map((wave, i) => `${i + 1}. ${printable(wave.join(', '))}`)),
  ];
  return [
    ...waves('Create, in waves:', create),
    ...waves('Destroy, in waves:', destroy),
    `Longest chain: ${printable(longestChain.join(', then '))}`,
    ...(blocked.length ? [`Blocked by a cycle: ${printable(blocked.join(', '))}`] : []),
    ...dependsOn.map(
      ({ sentence, lengthens }) => `${prose(sentence)}: ${lengthens ? 'lengthens' : 'does not lengthen'} the chain`,
    ),
  ];
}

export function textReport(pen: Pen, files: Files, summary: Summary, order: OrderReport | undefined): string {
  const { paint, prose } = pen;
  const { status, root, counts, cycles, findings, dataSources, diagnostics, impact, input } = summary;
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length ? ['', paint('bold', title), ...indent(lines)] : [];
  const problem = (severity: Severity, label: string, message: string, place: Place | undefined): string[] => [
    `${paint(COLOURS[severity], severity)}${label}: ${prose(message)}`,
    ...indent(excerpt(pen, files, place)),
  ];
  const late = dataSources.filter(({ read }) => read !== 'plan');
  const subject = input === 'roots' ? ' between root modules' : root === '.' ? '' : ` in ${printable(root)}`;
  const lines = [
    paint('bold', paint(cycles.length ? 'red' : status === 'No cycles' ? 'green' : 'yellow', status) + subject) +
      (counts.nodes ? paint('dim', ` (${counts.nodes} nodes, ${counts.edges} edges)`) : ''),
    ...capped(cycles, (cycle, i) => cycleLines(pen, files, cycle, i)),
    ...section(
      'What does not remove a cycle',
      input !== 'roots' && cycles.some(({ phase }) => phase === 'config')
        ? FAILED_WORKAROUNDS.map(({ attempt, why }) => `${prose(attempt)}: ${why}`)
        : [],
    ),
    ...section(
      'Problems in the input',
      capped(diagnostics, ({ severity, message, location }) => problem(severity, '', message, location)),
    ),
    ...section(
      'Findings',
      capped(findings, ({ severity, rule, message, location, chain, fixes }) => [
        ...problem(severity, ` ${rule}`, message, location),
        ...indent([...chainLines(pen, chain), ...fixes.map((fix) => briefFix(pen, 'Fix:', fix))]),
      ]),
    ),
    ...section(
      'Data sources',
      input !== 'configuration' || !dataSources.length
        ? []
        : [
            ...capped(late, ({ id, read, reason, explanation, chain, knownAfterApply }) => [
              `${printable(id)}: ${paint('yellow', read)}${reason ? ` (${reason})` : ''}. ${prose(explanation)}`,
              ...indent([
                ...chainLines(pen, chain),
                ...capped(knownAfterApply, ({ node, attribute }) => [
                  `(known after apply): ${printable(`${attribute} of ${node}`)}`,
                ]),
              ]),
            ]),
            ...capped(
              dataSources.filter(({ read, hasInstances }) => read === 'plan' && hasInstances),
              ({ id }) => [`${printable(id)}: ${paint('green', 'plan')}`],
            ),
          ],
    ),
    ...section(
      'Impact of the replacement',
      impact
        ? [
            ...impactNotes(impact).map(prose),
            ...capped(impact.effects, ({ id, effect, explanation }) => [
              `${printable(id)}: ${paint('yellow', effect)}. ${prose(explanation)}`,
            ]),
          ]
        : [],
    ),
    ...section('Order', order ? orderLines(pen, order) : []),
  ];
  return `${lines.join('\n')}\n`;
}
