import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { analyse, diagnosisOf, filesOf, MUTUAL_GROUPS } from '../../testing/source.js';
import { projectView, summarise } from '../index.js';
import { toDot, toMarkdown, toMermaid, toSarif } from './index.js';

const MARKUP = '<b>&lt;[x](y)';

async function viewOf(source) {
  const analysis = await analyse(filesOf(source));
  return projectView(analysis, summarise(analysis), {});
}
const withMarkup = () => viewOf(`resource "t" "${MARKUP}\\"" { a = t.b.id }\nresource "t" "b" {}`);

test('exported DOT reads back with the same loop', async () => {
  const { cycles } = await diagnosisOf({ 'graph.dot': toDot(await viewOf(MUTUAL_GROUPS)) });
  expect(cycles[0].members).toEqual(['aws_security_group.api', 'aws_security_group.worker']);
});

test('an unconfirmed edge keeps its style in DOT and Mermaid', async () => {
  const view = await viewOf('resource "t" "a" { a = t.b.id }\nresource "t" "b" {}');
  const unsure = { ...view, edges: view.edges.map((edge) => ({ ...edge, unconfirmed: true })) };
  expect(toDot(view)).toContain('style=solid');
  expect(toDot(unsure)).toContain('style=dotted');
  expect(toMermaid(unsure)).toMatch(/n0 -\.-> n1[^]*linkStyle 0 .*stroke-dasharray/);
});

test('a name stays text in Mermaid', async () => {
  expect(toMermaid(await withMarkup())).toContain('n0["#60;b#62;#38;lt#59;#91;x#93;(y)#34;<br>t"]');
});

test('a name stays inside inline code in Markdown', async () => {
  const markdown = toMarkdown(await diagnosisOf({ [`\`${MARKUP}.tf`]: MUTUAL_GROUPS }));
  expect(markdown).toContain('## Unknot: 1 cycle');
  expect(markdown).toContain(MARKUP);
  expect(markdown.replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, '')).not.toContain('<b>');
});

test('SARIF validates against its schema, and points at the lines', async () => {
  const schemaPath = createRequire(import.meta.url).resolve('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  const source = `${MUTUAL_GROUPS}resource "t" "a" {\n  x = var.gone\n  lifecycle { ignore_changes = all }\n}`;
  const sarif = JSON.parse(
    JSON.stringify(toSarif([await diagnosisOf({ 'my file.tf': source })], '1.0.0', (file) => `infra/${file}`)),
  );
  ajv.validate(JSON.parse(readFileSync(schemaPath, 'utf8')), sarif);
  expect(ajv.errors).toBeNull();
  const { results } = sarif.runs[0];
  expect(results.map(({ ruleId, level }) => `${level} ${ruleId}`)).toEqual([
    'error cycle',
    'warning missing-reference',
    'note ignore-all-changes',
  ]);
  expect(results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'infra/my%20file.tf' },
    region: { startLine: 8 },
  });
});

test('a backtick in a key stays text in Markdown and SARIF', async () => {
  const reference = 't.b["x`y` <img>  ``"].id';
  const summary = await diagnosisOf(`resource "t" "a" { a = ${reference} }\nresource "t" "b" { a = t.a.id }`);
  const fenced = '``` t.b["x`y` <img> ``"].id ```';
  expect(toMarkdown(summary)).toContain(`\`t.a\` needs ${fenced} in \`a\``);
  expect(toSarif([summary], '1', (file) => file).runs[0].results[0].message.text).toContain(
    '<img> ``"\\].id ``` in `a`',
  );
});
