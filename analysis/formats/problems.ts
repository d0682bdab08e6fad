// What a report lists besides cycles, with what several roots have in common said once.
import { gravestFirst, remembered, type Severity } from '../../parser/index.js';
import { ALL_ROOTS, type DiagnosticReport, type FindingReport, type Place, type Summary } from '../diagnosis/index.js';
import { counted } from '../editing/index.js';
import { entriesOf, type FindingEntry } from './entries.js';

/** A finding or a problem in the input, with every root that has it. */
export interface Problem {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly location: Place | undefined;
  readonly finding: FindingReport | undefined;
  /** More than one where it stands for a group of findings. */
  readonly members: readonly FindingReport[];
  /** Whether it is why a verdict is lowered. */
  readonly isGap: boolean;
  readonly roots: string[];
  /** The other places of which the same is true. */
  readonly copies: Place[];
}

/** What problems are read from. */
export type RootProblems = Pick<Summary, 'root' | 'findings' | 'diagnostics'>;

export const INPUT_RULE = 'input';
/** From this many on, reads of state that cannot be followed are one problem. */
const MANY_UNTOLD = 3;

function ofDiagnostic({ severity, message, location, hidesEdges: isGap }: DiagnosticReport): Problem {
  const rule = INPUT_RULE;
  return { rule, severity, message, location, finding: undefined, members: [], isGap, roots: [], copies: [] };
}

export function problemOfEntry({ finding, message, members }: FindingEntry): Problem {
  const { rule, severity, location } = finding;
  return { rule, severity, message, location, finding, members, isGap: false, roots: [], copies: [] };
}

function missingSourceNote(summaries: readonly RootProblems[]): Problem[] {
  const notes = summaries.flatMap(({ root, diagnostics }) =>
    diagnostics.flatMap((note) => (note.code === 'missing-source' ? [{ ...note, root }] : [])),
  );
  const [first, another] = notes;
  if (!first) return [];
  const roots = notes.map(({ root }) => root);
  const general = `${counted(roots.length, 'root')} use modules whose source is missing, so each of those is one opaque node. \`--get\` downloads them.`;
  const message = another ? general : first.message;
  return [{ ...ofDiagnostic(first), rule: 'missing-source', severity: 'note', message, isGap: true, roots }];
}

/** Missing modules have one note for all, and the heading says where there is no source at all. */
const withoutMissingSource = ({ diagnostics }: RootProblems): DiagnosticReport[] =>
  diagnostics.filter(({ code }) => code !== 'missing-source' && code !== 'no-source');

/** One backend without its settings makes every read of state in the repository doubtful. */
function problemsInInput(summary: RootProblems): Problem[] {
  const diagnostics = withoutMissingSource(summary);
  const [first, ...others] = diagnostics.filter(({ code }) => code === 'untold-state');
  const count = others.length + 1;
  if (!first || count < MANY_UNTOLD) return diagnostics.map(ofDiagnostic);
  const message = `For ${count} reads of state, it cannot be told which root they read. Their settings, or those of a backend, are not all in the source. Give any variable in them with \`--var\` or a variable file.`;
  const untold = { ...ofDiagnostic(first), message, copies: others.flatMap(({ location }) => location ?? []) };
  return [...diagnostics.filter(({ code }) => code !== 'untold-state').map(ofDiagnostic), untold];
}

/** The same for one place of a shared file, whichever root calls it. */
function placeKey({ rule, severity, location, message, finding, members }: Problem): string {
  return JSON.stringify([rule, severity, finding ? members.map((each) => each.location) : [location, message]]);
}

/** The same for a line that is generated or copied into several roots. */
function wordingKey({ rule, severity, message, members }: Problem): string {
  return JSON.stringify([rule, severity, message, members.map(({ node }) => node)]);
}

function addRoot({ roots }: Problem, root: string): void {
  if (root !== ALL_ROOTS && roots.at(-1) !== root) roots.push(root);
}

/** Takes one root after another, and answers with the problems that no earlier root had. Those it adds to later. */
export function createTally(): (summary: RootProblems) => Problem[] {
  const byPlace = new Map<string, Problem>();
  const byWording = new Map<string, Problem>();
  return (summary) => {
    const news: Problem[] = [];
    const repeats = new Map<string, number>();
    for (const problem of [...problemsInInput(summary), ...entriesOf(summary.findings).map(problemOfEntry)]) {
      // Equal words at two places of one root are two problems. What lies between the roots is from many.
      const words = wordingKey(problem);
      const repeat = summary.root === ALL_ROOTS ? 0 : (repeats.get(words) ?? 0);
      repeats.set(words, repeat + 1);
      const told = remembered(byPlace, placeKey(problem), () => {
        const original = remembered(byWording, `${repeat} ${words}`, () => problem);
        if (original === problem) news.push(problem);
        else if (problem.location) original.copies.push(problem.location);
        return original;
      });
      addRoot(told, summary.root);
    }
    return news;
  };
}

/** For a reader, gravest first. A group is one, and so is what several roots share or have a copy of. */
export function problemsOf(summaries: readonly RootProblems[]): Problem[] {
  return [...summaries.flatMap(createTally()), ...missingSourceNote(summaries)].sort(gravestFirst);
}

/** For a tool that marks lines: one for each place, gravest first. */
export function problemsByPlace(summaries: readonly RootProblems[]): Problem[] {
  const problems = new Map<string, Problem>();
  for (const summary of summaries) {
    const ofInput = withoutMissingSource(summary).map(ofDiagnostic);
    const found = summary.findings.map((finding) =>
      problemOfEntry({ finding, message: finding.message, members: [finding] }),
    );
    for (const problem of [...ofInput, ...found]) {
      const told = remembered(problems, placeKey(problem), () => problem);
      addRoot(told, summary.root);
    }
  }
  return [...problems.values(), ...missingSourceNote(summaries)].sort(gravestFirst);
}
