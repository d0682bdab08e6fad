import fc from 'fast-check';
import { expect, test } from 'vitest';
import { show } from '../../testing/picking.js';
import { filesOf, MUTUAL_GROUPS } from '../../testing/source.js';
import { describeAll } from '../index.js';
import { createLiveHost } from './index.js';

const countedBy = (count) => `
variable "n" { default = 0 }
locals { pattern = "/a+/" }
resource "terraform_data" "a" {
  count = ${count}
  input = terraform_data.a[0].id
}`;
const schemaOf = (computed) =>
  JSON.stringify({
    format_version: '1.0',
    provider_schemas: {
      'example.test/acme/acme': {
        resource_schemas: {
          acme_box: { block: { attributes: { tag: { type: 'string', optional: true, computed } } } },
        },
      },
    },
  });

/** For each path, texts that lead to different answers and that share whatever a cache could be keyed by. */
const TEXTS = {
  'main.tf': [
    countedBy('replace("aaa", local.pattern, "b") == "b" ? 0 : 1'),
    countedBy('yamldecode(file("n.yaml")).n'),
    countedBy('tonumber(templatefile("n.tftpl", {}))'),
    countedBy('length(fileset(path.module, "*.yaml"))'),
    countedBy('var.n'),
    countedBy('module.m.n') + '\nmodule "m" { source = "./m" }',
    'resource "acme_box" "a" {}\nlocals { tag = acme_box.a.tag }\ndata "acme_box" "b" { tag = local.tag }',
    MUTUAL_GROUPS,
  ],
  'other.tf': ['# see regex() and yamldecode()', 'locals { b = regex("a", "a") }', 'locals {', undefined],
  'm/main.tf': ['output "n" { value = 0 }', 'output "n" { value = 1 }', undefined],
  'n.yaml': ['n: 0', 'n: 1', undefined],
  'n.tftpl': ['${base64decode("MA==")}', '1', undefined],
  'prod.tfvars': ['n = 0', 'n = 1'],
  'schema.json': [schemaOf(true), schemaOf(false)],
  'unknot.config.json': ['{ "varFile": ["prod.tfvars"] }', '{ "schema": ["schema.json"] }', undefined],
};

const change = fc
  .constantFrom(...Object.keys(TEXTS))
  .chain((path) => fc.tuple(fc.constant(path), fc.constantFrom(...TEXTS[path])));

const answerOf = async (files, host) =>
  describeAll((await show({ files, folder: '.', isFragment: false }, host)).base.analysis);

test('no answer depends on what came before', async () => {
  const statuses = new Set();
  const property = fc.asyncProperty(fc.array(change, { minLength: 12, maxLength: 12 }), async (changes) => {
    const host = createLiveHost();
    const files = new Map(Object.entries(TEXTS).map(([path, [first]]) => [path, first]));
    for (const [path, text] of changes) {
      if (text === undefined) files.delete(path);
      else files.set(path, text);
      const answer = await answerOf(files, host);
      expect(answer).toEqual(await answerOf(files, createLiveHost()));
      statuses.add(answer.status);
    }
  });
  await fc.assert(property, { seed: 17, numRuns: 40 });
  expect([...statuses]).toEqual(expect.arrayContaining(['No cycles', '1 cycle', 'Cannot tell']));
});

test('an edit parses only the file that changed, and leaves the snapshot before it as it was', async () => {
  const host = createLiveHost();
  const parsedIn = ({ base }) => base.analysis.project.loader.load('.').files.map(({ parsed }) => parsed);
  const first = await show({ files: filesOf({ 'a.tf': 'locals { a = 1 }', 'b.tf': MUTUAL_GROUPS }) }, host);
  const second = await show({ files: filesOf({ 'a.tf': 'locals { a = local.a }', 'b.tf': MUTUAL_GROUPS }) }, host);
  expect(parsedIn(second).map((parsed, i) => parsed === parsedIn(first)[i])).toEqual([false, true]);
  expect([first, second].map(({ base }) => describeAll(base.analysis).status)).toEqual(['1 cycle', '2 cycles']);
});

test('work that a newer change has overtaken is not handed out', async () => {
  const host = createLiveHost();
  const older = show({ files: filesOf(`${MUTUAL_GROUPS}\nlocals { a = yamldecode("a") }`) }, host);
  const newer = show({ files: filesOf('locals {}') }, host);
  await older;
  expect(host.snapshot() ?? (await newer)).toBe(await newer);
  expect(host.snapshot().base.summary.status).toBe('No cycles');
});
