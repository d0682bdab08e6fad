import { commandLine, safetyNote, SCRIPT_NAME, where, type FixReport } from '../../analysis/index.js';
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

/** Not indented, so that it can be copied as it is. */
export function scriptLines({ paint }: Pen, { migration }: Pick<FixReport, 'migration'>): string[] {
  if (!migration?.script) return [];
  const lines = migration.script.trimEnd().split('\n').map(printable);
  return [
    paint('dim', `# ----- ${SCRIPT_NAME} -----`),
    ...lines,
    paint('dim', `# ----- end of ${SCRIPT_NAME} -----`),
    '',
  ];
}

/** For a report, which a whole script would drown. */
export function whereScriptIs({ prose }: Pen, { id, migration }: FixReport): string[] {
  return migration?.script ? indent([prose(`\`unknot fix --fix ${id}\` prints the script with the patch.`)], 4) : [];
}

export function briefFix(pen: Pen, word: string, fix: FixReport): string {
  const safety = fix.safety === 'manual' ? '' : ` (${fix.safety})`;
  return `${pen.paint('green', word)} ${pen.prose(fix.title)}${safety}${howToTake(pen, fix)}`;
}
