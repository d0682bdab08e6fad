import { expect, test } from 'vitest';
import { diagnosisOf, MUTUAL_GROUPS, ringOf } from '../../testing/source.js';
import { repositoryToMarkdown, simulationToMarkdown, toMarkdown } from './index.js';

const COMMENT_SIZE = 65_536;
const rings = (count, size, name = 'r') =>
  Array.from({ length: count }, (_, i) => ringOf(size).replace(/\br(?=\d)/g, `${name}${i}_`)).join('');
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

test('a short report is whole', async () => {
  expect(toMarkdown(await diagnosisOf(MUTUAL_GROUPS))).not.toMatch(/Shortened|Left out/);
});

test('many long loops fit, and each one is shown or counted', async () => {
  const possible = 'module "m" {\n source = "x/y/z"\n v = local.b\n}\nlocals { b = module.m.id }\n';
  const markdown = toMarkdown(await diagnosisOf(possible + rings(60, 55)));
  expect(markdown.length).toBeLessThanOrEqual(COMMENT_SIZE);
  const [, rest] = /### Left out: (\d+) more cycles and 1 more possible cycle/.exec(markdown);
  expect(count(markdown, /^### Cycle /gm) + Number(rest)).toBe(60);
  expect(markdown).toMatch(/and \d+ more steps/);
  expect(markdown).toContain('The source of `module.m` is missing');
  expect(markdown).toContain('Shortened to fit');
});

test.each(['x', '`', '<', '😀'])('endless texts of %s fit, and leave nothing open', async (character) => {
  const long = character.repeat(70_001);
  const summary = await diagnosisOf(MUTUAL_GROUPS);
  const [cycle] = summary.cycles;
  const step = { from: long, to: long, sentence: `\`${long}\``, location: { file: long, line: 1 } };
  const migration = { steps: [long], plan: long, code: long, script: long };
  const fix = { ...cycle.fixes[0], title: long, summary: long, costs: [long], migration };
  const huge = {
    ...summary,
    root: long,
    cycles: [{ ...cycle, steps: [step, step], note: long, fixes: [fix, fix] }],
    diagnostics: [{ severity: 'error', message: long, hidesEdges: true }],
    since: { revision: long, addedEdges: [step], removedEdges: [step], movedToApply: [long], removedCycles: 0 },
  };
  for (const report of [toMarkdown(huge), repositoryToMarkdown([huge, huge])]) {
    const markdown = report + simulationToMarkdown(Array(60).fill(long), 'No cycles');
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(COMMENT_SIZE);
    expect(markdown).not.toMatch(/\p{Cs}/u);
    expect(count(markdown, /^<details>/gm)).toBe(count(markdown, /^<\/details>/gm));
    expect(markdown).toMatch(/^```mermaid\n[^`]+^```$/m);
    expect(markdown).toContain('Too long for a comment');
  }
});
