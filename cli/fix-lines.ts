import { commandLine, where, type FixReport } from '../analysis/index.js';
import { printable, type Pen } from './terminal.js';
import { indent } from './text/layout.js';

export function fixLines(
  pen: Pen,
  { id, kind, title, summary, costs, cut, migration, resolves, obstacles = [], runs }: FixReport,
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
    `${paint('green', 'Fix:')} ${prose(title)}${kind !== 'manual' && resolves === false ? ' (one step of several)' : ''}${kind === 'manual' || runs ? '' : paint('dim', `  [--fix ${id}]`)}`,
    ...indent([
      prose(summary),
      ...indent(runs?.map((run) => paint('cyan', printable(commandLine(run)))) ?? []),
      ...cut.map(({ sentence, location }) => `- ${prose(sentence)} ${printable(where(location))}`.trimEnd()),
      ...costs.map((cost) => `Cost: ${prose(cost)}`),
      ...obstacles.map(prose),
      ...existing,
    ]),
  ];
}

export const briefFix = ({ paint, prose }: Pen, word: string, { title, id, kind }: FixReport): string =>
  `${paint('green', word)} ${prose(title)}${kind === 'manual' ? '' : paint('dim', `  [--fix ${id}]`)}`;
