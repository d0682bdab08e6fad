import { stripVTControlCharacters } from 'node:util';
import { commandLine, safetyNote, SCRIPT_NAME, where, type FixReport, type Migration } from '../../analysis/index.js';
import { fileName } from '../../parser/index.js';
import { printable, type Pen } from '../terminal.js';
import { indent } from './layout.js';

const WIDEST_TITLE = 120;

/** The flag that takes a fix follows its title, on a line of its own where the two are long. */
function withFlag({ paint }: Pen, line: string, { id, safety }: FixReport): string[] {
  if (safety === 'manual') return [line];
  const flag = `[--fix ${printable(id)}]`;
  const isLong = stripVTControlCharacters(line).length + flag.length > WIDEST_TITLE;
  return isLong ? [line, ...indent([paint('dim', flag)])] : [`${line}  ${paint('dim', flag)}`];
}

const isOneStep = ({ kind, resolves }: FixReport): boolean => kind !== 'manual' && resolves === false;

export function migrationLines({ prose }: Pen, { steps, plan, code = '' }: Migration): string[] {
  return [
    'For existing infrastructure:',
    ...indent([...steps, plan].map((step) => `- ${prose(step)}`)),
    ...indent(printable(code).split('\n').filter(Boolean), 4),
  ];
}

export function fixLines(pen: Pen, fix: FixReport, withMigration: boolean): string[] {
  const { paint, brief } = pen;
  const { title, summary, costs, cut, migration, obstacles = [], runs } = fix;
  const extent = isOneStep(fix) ? ' (one step of several)' : '';
  return [
    ...withFlag(pen, `${paint('green', 'Fix:')} ${brief(title)}${extent}`, fix),
    ...indent([
      brief(summary),
      ...indent(runs?.map((run) => paint('cyan', printable(commandLine(run)))) ?? []),
      ...cut.map(({ sentence, location }) => `- ${brief(sentence)} ${printable(where(location))}`.trimEnd()),
      ...(fix.safety === 'manual' ? [] : [`Safety: ${safetyNote(fix)}.`]),
      ...costs.map((cost) => `Cost: ${brief(cost)}`),
      ...obstacles.map(brief),
      ...(migration && withMigration ? migrationLines(pen, migration) : []),
    ]),
  ];
}

/** Not indented, so that it can be copied as it is. */
export function scriptLines({ paint }: Pen, { migration }: Pick<FixReport, 'migration'>): string[] {
  if (!migration?.script) return [];
  const name = printable(fileName(migration.scriptFile ?? SCRIPT_NAME));
  const lines = migration.script.trimEnd().split('\n').map(printable);
  return [paint('dim', `# ----- ${name} -----`), ...lines, paint('dim', `# ----- end of ${name} -----`), ''];
}

/** For a report, which a whole script would drown. */
export function whereScriptIs({ prose }: Pen, { id, migration }: FixReport): string[] {
  return migration?.script ? indent([prose(`\`unknot fix --fix ${id}\` prints the script with the patch.`)], 4) : [];
}

export function briefFix(pen: Pen, word: string, fix: FixReport): string[] {
  const safety = fix.safety === 'manual' ? '' : ` (${fix.safety}${isOneStep(fix) ? ', one step of several' : ''})`;
  return withFlag(pen, `${pen.paint('green', word)} ${pen.brief(fix.title)}${safety}`, fix);
}
