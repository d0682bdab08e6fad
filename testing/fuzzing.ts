import fc from 'fast-check';
import { InputError, parseCycleErrors, parseHcl, tokenize } from '../parser/index.js';
import { diagnose } from '../api/analysis.js';
import { NO_INPUTS, fromPermalink, fromSavedText, toPermalink, toSavedText } from '../analysis/sharing/index.js';
import { recordedCases, recordedErrors } from './cases.js';

const PIECES = [
  '{',
  '}',
  '[',
  ']',
  '(',
  ')',
  '"',
  '${',
  '%{',
  '~}',
  '<<EOT\n',
  '\nEOT\n',
  '/*',
  '#',
  '\\',
  '\\u12',
  '\n',
  '\r',
  '\0',
  '.',
  '.*',
  ',',
  '...',
  '=',
  '=>',
  '?',
  ':',
  '::',
  'for ',
  ' in ',
  'null',
  '-1',
  '1e999',
  '\uFEFF',
  '\ud83e',
  '__proto__',
  'self',
  'each',
  'module.',
];

const mutation = fc.record({
  at: fc.nat(),
  cut: fc.nat(12),
  copyFrom: fc.option(fc.nat(), { freq: 2 }),
  piece: fc.constantFrom('', ...PIECES),
});
const mutations = fc.noBias(fc.array(mutation, { minLength: 1, maxLength: 4 }));

const mutate = (original, changes) =>
  changes.reduce((text, { at, cut, copyFrom, piece }) => {
    const [start, source] = [at % (text.length + 1), copyFrom % (text.length + 1)];
    return (
      text.slice(0, start) + (copyFrom === null ? piece : text.slice(source, source + 30)) + text.slice(start + cut)
    );
  }, original);

/** An `InputError` is a message for the user. Anything else that is thrown is a fault. */
async function orRefused(read) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

function checkEach(value, isSound) {
  if (!value || typeof value !== 'object') return;
  if (!isSound(value)) throw new Error(`Outside its file: ${JSON.stringify(value).slice(0, 300)}`);
  for (const inner of value instanceof Map ? value.values() : Object.values(value)) checkEach(inner, isSound);
}

const checkRanges = (value, text) =>
  checkEach(value, ({ start, end }) => typeof start !== 'number' || (start >= 0 && start <= end && end <= text.length));

async function checkDiagnosis(files) {
  const lines = new Map([...files].map(([path, text]) => [path, text.split('\n')]));
  checkEach(
    await orRefused(() => diagnose(files, { root: '.' })),
    ({ file, line, column }) => line === undefined || column <= lines.get(file)?.[line - 1]?.length + 1,
  );
}

/** Properties by name, over mutations of the recorded cases. */
export function fuzzProperties() {
  const cases = recordedCases('graph', 'cycles', 'timing');
  const sources = (pattern) =>
    fc.constantFrom(
      ...cases.flatMap(({ files }) =>
        [...files.keys()].filter((path) => pattern.test(path)).map((path) => ({ files, path })),
      ),
    );
  const errors = fc.constantFrom(...recordedErrors().map(({ text }) => text));
  const snapshots = fc.constantFrom(...cases.slice(0, 20).map(({ files }) => ({ ...NO_INPUTS, files })));
  const asDot = ({ verdict: { edges = {} } }) =>
    `digraph {\n${Object.entries(edges ?? {})
      .flatMap(([from, all]) => all.map((to) => `${JSON.stringify(from)} -> ${JSON.stringify(to)}\n`))
      .join('')}}\n`;
  const diagnoseMutated = ({ files, path }, changes) =>
    checkDiagnosis(new Map(files).set(path, mutate(files.get(path), changes)));
  return {
    'HCL syntax': fc.asyncProperty(sources(/\.tf$/), mutations, async ({ files, path }, changes) => {
      const text = mutate(files.get(path), changes);
      checkRanges([parseHcl(path, text), tokenize(text)], text);
    }),
    'HCL diagnosis': fc.asyncProperty(sources(/\.tf(vars)?$/), mutations, diagnoseMutated),
    'JSON diagnosis': fc.asyncProperty(sources(/\.json$/), mutations, diagnoseMutated),
    DOT: fc.asyncProperty(fc.constantFrom(...cases.slice(0, 10).map(asDot)), mutations, (text, changes) =>
      checkDiagnosis(new Map([['graph.dot', mutate(text, changes)]])),
    ),
    'error text': fc.asyncProperty(errors, mutations, async (text, changes) =>
      parseCycleErrors(mutate(text, changes)).every((members) => members.length && members.every(Boolean)),
    ),
    permalink: fc.asyncProperty(snapshots, mutations, async (inputs, changes) => {
      await orRefused(() => fromPermalink(mutate(toPermalink(inputs), changes)));
      await orRefused(() => fromSavedText(mutate(toSavedText(inputs), changes), 'It'));
    }),
  };
}
