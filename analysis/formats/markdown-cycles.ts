import { ALL_ROOTS, type CycleReport, type FixReport, type StepReport } from '../diagnosis/index.js';
import { counted } from '../editing/index.js';
import { commandLine } from './commands.js';
import { oneLine, type MarkdownPen } from './markdown-pen.js';
import { runsGivenEarlier, titleWithSafety } from './wording.js';

interface PlacedCycle {
  readonly root: string;
  readonly cycle: CycleReport;
}

export const inRoot = ({ code }: MarkdownPen, root: string): string =>
  root === '.' || root === ALL_ROOTS ? '' : ` in ${code(root)}`;

function fixLines({ prose, at, bullets, codeBlock }: MarkdownPen, fix: FixReport): string[] {
  const { summary, costs, cut, migration, obstacles = [], runs } = fix;
  const existing = migration?.steps.length
    ? ['For existing infrastructure:', ...bullets([...migration.steps, migration.plan].map(prose))]
    : [];
  return [
    `**Fix:** ${prose(titleWithSafety(fix))}. ${prose(summary)}`,
    ...(runs ? [codeBlock(runs.map((run) => oneLine(commandLine(run))).join('\n'))] : []),
    ...bullets([
      ...cut.map(({ sentence, location }) => prose(sentence) + at(location)),
      ...[...costs, ...obstacles].map(prose),
    ]),
    ...existing,
    ...(migration?.code ? ['Blocks to fill in:', codeBlock(migration.code)] : []),
    ...(migration?.script
      ? ['<details><summary>The script</summary>', codeBlock(migration.script.trimEnd()), '</details>']
      : []),
  ];
}

function bestFixLines(pen: MarkdownPen, best: FixReport, earlier: readonly CycleReport[]): string[] {
  const given = runsGivenEarlier(best, earlier);
  return given ? [`**Fix:** ${given}`] : fixLines(pen, best);
}

function loopLines({ room, code, prose, at, bullets }: MarkdownPen, cycle: CycleReport): string[] {
  const { members, steps, path, written = [] } = cycle;
  const line = ({ sentence, location }: StepReport): string => prose(sentence) + at(location);
  const waits = written.length ? ['The source has these waits among them:', ...bullets(written.map(line))] : [];
  if (!steps.length) return [...bullets(members.map(code)), ...waits];
  const lines = steps.slice(0, room.entries).map(line);
  if (path.length > lines.length) lines.push(`and ${counted(path.length - lines.length, 'more step')}`);
  return [lines.map((text, i) => `${i + 1}. ${text}`).join('\n')];
}

function cycleLines(pen: MarkdownPen, { root, cycle }: PlacedCycle, earlier: readonly CycleReport[]): string[] {
  const { prose, bullets } = pen;
  const { certain, note } = cycle;
  const [best, ...others] = cycle.fixes;
  return [
    `### ${certain ? 'Cycle' : 'Possible cycle'} ${earlier.length + 1}${inRoot(pen, root)}`,
    ...loopLines(pen, cycle),
    ...(note ? [prose(note)] : []),
    ...(best ? bestFixLines(pen, best, earlier) : []),
    ...(others.length ? ['Other ways:', ...bullets(others.map((fix) => prose(titleWithSafety(fix))))] : []),
  ];
}

export const certainFirst = (a: CycleReport, b: CycleReport): number => Number(b.certain) - Number(a.certain);

/** The certain ones first. */
export function cycleSections(pen: MarkdownPen, all: readonly PlacedCycle[]): string[] {
  const sorted = all.toSorted((a, b) => certainFirst(a.cycle, b.cycle));
  const shown = sorted.slice(0, pen.room.entries);
  const cycles = shown.map(({ cycle }) => cycle);
  const rest = sorted.slice(shown.length);
  const possible = rest.filter(({ cycle }) => !cycle.certain).length;
  const counts = [
    ...(rest.length > possible ? [counted(rest.length - possible, 'more cycle')] : []),
    ...(possible ? [counted(possible, 'more possible cycle')] : []),
  ];
  return [
    ...shown.flatMap((each, i) => cycleLines(pen, each, cycles.slice(0, i))),
    ...(rest.length ? [`### Left out: ${counts.join(' and ')}`] : []),
  ];
}
