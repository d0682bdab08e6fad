import type { Severity } from '../../parser/index.js';
import type { Place, Summary } from '../diagnosis/index.js';
import { RULES, STATE_CYCLE } from '../findings/index.js';

const ALL_RULES = [
  { name: 'cycle', about: 'Objects depend on each other in a loop' },
  { name: 'input', about: 'The input has an error, or a part is missing' },
  ...RULES,
  STATE_CYCLE,
];

/** In a SARIF message, brackets make links and braces placeholders. */
const message = (text: string): { text: string } => ({ text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

/** SARIF 2.1.0. `pathOf` gives a file's path from the top of the repository. */
export function toSarif(summaries: readonly Summary[], version: string, pathOf: (file: string) => string): object {
  const physical = ({ file, line, column, endLine, endColumn }: Place): object => ({
    artifactLocation: { uri: pathOf(file).split('/').map(encodeURIComponent).join('/') },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  });
  const result = (
    ruleId: string,
    level: Severity,
    text: string,
    place: Place | undefined,
    related: readonly { sentence: string; location?: Place }[] = [],
  ): object => ({
    ruleId,
    level,
    message: message(text),
    locations: place ? [{ physicalLocation: physical(place) }] : [],
    relatedLocations: related.flatMap(({ sentence, location }, id) =>
      location ? [{ id, message: message(sentence), physicalLocation: physical(location) }] : [],
    ),
  });
  const results = summaries.flatMap(({ cycles, findings, diagnostics, input }) => [
    ...(input === 'roots' ? [] : cycles).map(({ certain, steps, members, fixes }) => {
      const loop = steps.length
        ? steps
            .slice(0, 20)
            .map(({ sentence }) => sentence)
            .join('; ')
        : members.join(', ');
      const text = `${certain ? 'Cycle' : 'Possible cycle'}: ${loop}. Fix: ${fixes[0]?.title ?? ''}.`;
      return result(
        'cycle',
        certain ? 'error' : 'warning',
        text,
        steps.find(({ location }) => location)?.location,
        steps.slice(0, 100),
      );
    }),
    ...findings.map(({ rule, severity, message: text, location }) => result(rule, severity, text, location)),
    ...diagnostics.map(({ severity, message: text, location }) => result('input', severity, text, location)),
  ]);
  const rules = ALL_RULES.map(({ name, about }) => ({ id: name, shortDescription: { text: about } }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Unknot', version, rules } }, columnKind: 'utf16CodeUnits', results }],
  };
}
