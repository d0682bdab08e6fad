import { codeSpan, folderOf, isBorrowedPath, splitCode, type Severity } from '../../parser/index.js';
import { ALL_ROOTS, type CycleReport, type Place, type Summary } from '../diagnosis/index.js';
import { ALL_RULES } from '../findings/index.js';
import { commandLine } from './commands.js';
import { titleWithSafety } from './wording.js';
import { INPUT_RULE, problemsByPlace } from './problems.js';
import { cyclesOfAll } from './repository.js';

const OTHER_RULES = [
  {
    name: 'cycle',
    about: 'Objects depend on each other in a loop',
    remedy: 'Terraform cannot order a loop. Run `unknot check` for the lines and a fix, or `unknot fix` for a patch.',
  },
  {
    name: INPUT_RULE,
    about: 'The input has an error, or a part is missing',
    remedy: 'Mend it as the message says, since it may hide a cycle.',
  },
  {
    name: 'missing-source',
    about: 'The source of a module is not at hand',
    remedy: 'Run `terraform init` first, or pass `--get`.',
  },
];

/** In a SARIF message, brackets make links and braces placeholders. Viewers read its backticks as Markdown does. */
function message(sentence: string): { text: string } {
  const text = splitCode(sentence)
    .map((part, i) => (i % 2 ? codeSpan(part) : part))
    .join('');
  return { text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function cycleText({ certain, steps, members, fixes: [best] }: CycleReport): string {
  const loop = steps.length
    ? steps
        .slice(0, 20)
        .map(({ sentence }) => sentence)
        .join('; ')
    : members.map(codeSpan).join(', ');
  const commands = best?.runs?.map((run) => codeSpan(commandLine(run))).join(', then ') ?? '';
  const fix = best ? ` Fix: ${titleWithSafety(best)}. ${best.summary} ${commands}`.trimEnd() : '';
  return `${certain ? 'Cycle' : 'Possible cycle'}: ${loop}.${fix}`;
}

/**
 * SARIF 2.1.0. `pathOf` gives a file's path from the top of the repository. Code scanning drops a result without a
 * place in it. So one in a downloaded module points at its call, which `calls` has by the module's folder, and any
 * other at the start of its root's first file among `paths`.
 */
export function toSarif(
  summaries: readonly Summary[],
  version: string,
  pathOf: (file: string) => string,
  paths: readonly string[] = [],
  calls: ReadonlyMap<string, Place> = new Map(),
): object {
  const ownPaths = paths.filter((path) => !isBorrowedPath(path));
  const ownPlace = (place: Place | undefined): Place | undefined =>
    place && isBorrowedPath(place.file) ? calls.get(folderOf(place.file)) : place;
  const startOf = (root: string): Place => {
    const file = ownPaths.find((path) => path === root || folderOf(path) === root) ?? ownPaths[0] ?? root;
    return { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
  };
  const physical = ({ file, line, column, endLine, endColumn }: Place): object => ({
    artifactLocation: { uri: pathOf(file).split('/').map(encodeURIComponent).join('/') },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  });
  const result = (
    ruleId: string,
    level: Severity,
    text: string,
    root: string,
    id: string,
    place: Place | undefined,
  ): object => ({
    ruleId,
    level,
    message: message(text),
    locations: [{ physicalLocation: physical(ownPlace(place) ?? startOf(root)) }],
    partialFingerprints: { 'unknot/v1': `${pathOf(root)}:${id}` },
  });

  const ofCycles = cyclesOfAll(summaries).map(({ root, cycle }) => ({
    ...result(
      'cycle',
      cycle.certain ? 'error' : 'warning',
      cycleText(cycle),
      root,
      cycle.id,
      cycle.steps.find(({ location }) => location)?.location,
    ),
    relatedLocations: cycle.steps.slice(0, 100).flatMap(({ sentence, location }, id) => {
      const place = ownPlace(location);
      return place ? [{ id, message: message(sentence), physicalLocation: physical(place) }] : [];
    }),
  }));
  const ofProblems = problemsByPlace(summaries).map(
    ({ rule, severity, message: text, location, finding, roots: [root = ALL_ROOTS] }) =>
      result(rule, severity, text, root, finding?.id ?? (rule === INPUT_RULE ? `${rule}:${text}` : rule), location),
  );
  const rules = [...OTHER_RULES, ...ALL_RULES].map(({ name, about, remedy }) => ({
    id: name,
    shortDescription: { text: about },
    fullDescription: { text: `${about}. ${remedy}` },
    help: { text: remedy, markdown: remedy },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Unknot', version, rules } },
        columnKind: 'utf16CodeUnits',
        results: [...ofCycles, ...ofProblems],
      },
    ],
  };
}
