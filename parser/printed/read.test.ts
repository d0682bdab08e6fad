import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { recordedErrors } from '../../testing/cases.js';
import { recordedLog, WRAPPINGS } from '../../testing/logs.js';
import { inputKind, keptOf, parseCycleErrors } from '../index.js';
import { parseTranscript, printTranscript, readPrinted } from './index.js';

const printoutsOf = (text) => readPrinted(text).printouts;

/** A prefix may bring a clock. */
const withoutTimes = (text) =>
  JSON.stringify(printoutsOf(text), (key, value) => (['start', 'seconds', 'clock'].includes(key) ? undefined : value));

describe.each(['coloured.txt', 'plain.txt', 'tofu.txt', 'next-plan.txt', 'lines.jsonl'])('%s', (name) => {
  const text = recordedLog(name);

  test('is one printout, which holds no value and can be stored', () => {
    const stored = printTranscript(readPrinted(text));
    expect(printoutsOf(text)).toHaveLength(1);
    expect(stored).not.toMatch(/planted|[\da-f]{12}/);
    expect(parseTranscript('', stored)).toEqual(readPrinted(text));
  });

  test.each(Object.entries(WRAPPINGS))('says the same with %s', (_, wrap) => {
    expect(JSON.parse(withoutTimes(wrap(text)))).toEqual(JSON.parse(withoutTimes(text)));
    expect(inputKind(wrap(text))).toBe('printed');
  });

  test('holds no value wherever it is cut off', () => {
    const ends = fc.nat(text.length);
    const isClean = (end) => !printTranscript(readPrinted(text.slice(0, end))).includes('planted');
    fc.assert(fc.property(ends, isClean), { seed: 1, numRuns: 150 });
  });
});

test.each(recordedErrors())('$name has each of its cycles once', ({ text }) => {
  const errors = printoutsOf(`${text}\n\n${text}`).flatMap(({ errors }) => errors);
  expect(errors.map(({ members }) => members)).toEqual(parseCycleErrors(text));
});

const box = (summary, address) =>
  `╷\n│ Error: ${summary}\n│ \n│   with ${address},\n│   on main.tf line 1:\n│    1: x\n│ \n╵`;
const planOf = (name) =>
  `  # x_y.${name} will be created\n  + resource "x_y" "${name}" {\n    }\n\nPlan: 1 to add, 0 to change, 0 to destroy.\n`;

const outline = (text) =>
  printoutsOf(text).map(({ folder, errors, plan, run }) =>
    [
      folder,
      plan && `plan ${plan.changes.map(({ address }) => address)}`,
      run && `run ${run.steps.map(({ address, outcome }) => `${address} ${outcome}`)}`,
      errors.length && `errors ${errors.length}`,
    ]
      .filter(Boolean)
      .join('; '),
  );

test('a plan, its apply and a retry are three printouts', () => {
  const failure = `x_y.a: Creating...\n${box('no', 'x_y.a')}\n`;
  expect(outline(`${planOf('a')}Saved the plan to: tfplan\n${failure}${planOf('a')}${failure}`)).toEqual([
    'plan x_y.a',
    'run x_y.a failed; errors 1',
    'plan x_y.a; run x_y.a failed; errors 1',
  ]);
});

test("Terragrunt's units are kept apart, and its summary adds nothing", () => {
  const of = (unit, text) => text.replace(/^/gm, `10:00:00.000 STDOUT [${unit}] terraform: `);
  const error = box('no', 'x_y.b');
  const lines = [
    of('app', 'x_y.a: Creating...'),
    of('db', 'x_y.b: Creating...'),
    of('app', 'x_y.a: Creation complete after 0s'),
    of('db', error),
    '10:00:00.000 ERROR  [db] terraform invocation failed in ./db',
    '10:00:00.000 ERROR  error occurred:\n\n* Failed to execute "terraform apply" in ./db/.terragrunt-cache/a/b',
    `${error.replace(/^/gm, '  ')}\n\n  exit status 1`,
  ];
  expect(outline(lines.join('\n'))).toEqual(['app; run x_y.a done', 'db; run x_y.b failed; errors 1']);
});

test('a step is followed through the plan of a unit that shares its stream', () => {
  const text = `${planOf('a')}x_y.a: Creating...\n${planOf('b')}x_y.a: Creation complete after 1s`;
  expect(outline(text)).toEqual(['plan x_y.a; run x_y.a done', 'plan x_y.b']);
});

test("each of Atlantis's projects has its folder", () => {
  const project = (number, name) =>
    `### ${number}. dir: \`live/${name}\` workspace: \`default\`\n\`\`\`diff\n${planOf(name)}\`\`\`\nPlan: 1 to add, 0 to change, 0 to destroy.\n`;
  const text = `Ran Plan for 2 projects:\n\n1. dir: \`live/a\` workspace: \`default\`\n\n${project(1, 'a')}${project(2, 'b')}`;
  expect(outline(text)).toEqual(['live/a; plan x_y.a', 'live/b; plan x_y.b']);
});

test('a comment that gives the counts first has one plan', () => {
  const text = `<pre><code>Plan: 1 to add, 0 to change, 0 to destroy.</code></pre>\n\n\`\`\`hcl\n${planOf('a')}\`\`\``;
  expect(outline(text)).toEqual(['plan x_y.a']);
});

const NO_OUTPUTS = '/live/db/terragrunt.hcl is a dependency of /live/app/terragrunt.hcl but detected no outputs.';
const DIAGNOSTIC = { severity: 'error', summary: 'Invalid count argument', detail: '' };

test.each([
  'Error: Invalid for_each argument',
  'Error: Invalid for_each argument\nThe "for_each" value depends on resource attributes\nand so on',
  '│ Error: Invalid count argument',
  'Invalid count argument\n\n  on main.tf line 2:\n',
  '╷ │ Error: Invalid count argument │  │   on main.tf line 2: ╵',
  `{"stderr": ${JSON.stringify(box('no', 'x_y.a'))}}`,
  '08:36:44.967 ERROR  cycle detected during queue construction',
  'ERRO[0001] Found a dependency cycle between modules: /a -> /b -> /a\nERRO[0001] Unable to determine underlying exit code',
  `time=2026-03-01T10:00:00Z level=error msg=Module /live/app has finished with an error: ${NO_OUTPUTS} prefix=[/live/app] \ntime=2026-03-01T10:00:00Z level=error msg=1 error occurred:\n\t* ${NO_OUTPUTS}`,
  `[terragrunt] 2020/01/15 15:54:07 ${NO_OUTPUTS}`,
  `10:00:00.000 ERROR  Error: Unknown variable\n10:00:00.000 ERROR    on terragrunt.hcl line 2:\n10:00:00.000 ERROR  There is no variable named "dependency".\n10:00:00.000 ERROR  2 errors occurred:\n\n* resolving dependency "db" outputs: ${NO_OUTPUTS}`,
  `$ terraform validate -json\n${JSON.stringify({ format_version: '1.0', diagnostics: [DIAGNOSTIC] }, undefined, 2)}\ndone`,
  JSON.stringify({ valid: false, diagnostics: [DIAGNOSTIC, { ...DIAGNOSTIC, severity: 'warning' }] }),
  'Error: no\n\n  on main.tf line 1:\n   1: x\n\nWrite this:\n    moved {\n    }\n',
])('%j is one error', (text) => {
  expect(printoutsOf(text).flatMap(({ errors }) => errors)).toHaveLength(1);
  expect(inputKind(text)).toBe('printed');
});

test.each([
  'Warning: Deprecated\n\nError-prone, too.',
  'Error: Process completed with exit code 1.',
  'Error: exit status 1',
  'x_y.a: Refreshing state... [id=1]\ndata.x_y.b: Reading...\ndata.x_y.b: Read complete after 0s',
  'States:\n  Fail:\n    Type: Fail\n    Error: Broken\n    Cause: none\n',
  '#!/bin/sh\ncat <<E\nError: no luck\nE\n',
])('%j says nothing', (text) => {
  expect(printoutsOf(text)).toEqual([]);
});

test.each([
  '# x_y.a will be destroyed\nresource "x_y" "a" {}\n',
  '  # x_y.a has moved to x_y.b\n  resource "x_y" "b" {\n    a = 1\n  }\n',
  `locals {\n  a = <<E\n${planOf('a')}${box('no', 'x_y.a')}\nE\n  b = "Error: no"\n}\n`,
  `/*\n${box('no', 'x_y.a')}\n*/\n  locals {\n  }\n`,
])('%j is configuration', (text) => {
  expect([inputKind(text), keptOf('main.tf', text)]).toEqual(['hcl', text]);
});

test('a comment among variables is no plan, and a string in JSON no error', () => {
  expect(inputKind('# x_y.a will be destroyed\nsize = 0\n')).toBe('other');
  expect(inputKind(JSON.stringify({ locals: { a: box('no', 'x_y.a') } }))).toBe('json');
});

test('a log is no state and no configuration for what its values say', () => {
  const outputs = 'Outputs:\n\na = <<EOT\nlocals {\n}\n{"lineage": 1}\nEOT\n';
  expect(inputKind(`x_y.a: Creating...\n${outputs}`)).toBe('printed');
});

test('a JSON line with a trailing comma and a number as text keeps its error and its place', () => {
  const range = { filename: 'main.tf', start: { line: '7' } };
  const diagnostic = { severity: 'error', summary: 'Invalid count argument', range };
  const line = JSON.stringify({ '@module': 'terraform.ui', type: 'diagnostic', diagnostic }).replace(/\}$/, ',}');
  expect(readPrinted(line).printouts[0].errors).toMatchObject([{ cause: 'unknown-count', place: { line: 7 } }]);
});
