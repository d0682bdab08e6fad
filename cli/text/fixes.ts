import { commandLine, safetyNote, where, type FixReport } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { indent } from './layout.js';

const howToTake = ({ paint }: Pen, { id, safety }: FixReport): string =>
  safety === 'manual' ? '' : paint('dim', `  [--fix ${id}]`);

export function fixLines(pen: Pen, fix: FixReport, withMigration: boolean): string[] {
  const { paint, prose } = pen;
  const { kind, title, summary, costs, cut, migration, resolves, obstacles = [], runs } = fix;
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
    `${paint('green', 'Fix:')} ${prose(title)}${kind !== 'manual' && resolves === false ? ' (one step of several)' : ''}${howToTake(pen, fix)}`,
    ...indent([
      prose(summary),
      ...indent(runs?.map((run) => paint('cyan', printable(commandLine(run)))) ?? []),
      ...cut.map(({ sentence, location }) => `- ${prose(sentence)} ${printable(where(location))}`.trimEnd()),
      ...(fix.safety === 'manual' ? [] : [`Safety: ${safetyNote(fix)}.`]),
      ...costs.map((cost) => `Cost: ${prose(cost)}`),
      ...obstacles.map(prose),
      ...existing,
    ]),
  ];
}

export function briefFix(pen: Pen, word: string, fix: FixReport): string {
  const safety = fix.safety === 'manual' ? '' : ` (${fix.safety})`;
  return `${pen.paint('green', word)} ${pen.prose(fix.title)}${safety}${howToTake(pen, fix)}`;
}
