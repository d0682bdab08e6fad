import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseExpression, parseHcl } from '../../../parser/index.js';
import { contentsOf } from '../../project/contents.js';
import { createDataFiles } from '../../project/data-files.js';
import { memorySource } from '../../project/index.js';
import { evaluate, explain, librariesFor, loadFunctions } from '../index.js';

const RECORDED = JSON.parse(readFileSync('cases/functions/calls.json', 'utf8'));
const UNKNOWN = { kind: 'unknown', cause: { kind: 'created', id: 'a.b' } };

async function valueOf(code, files = {}) {
  const libraries = parseHcl('', `a = ${code}`).calls.flatMap((call) => librariesFor([call]));
  const texts = new Map(Object.entries(files));
  const dataFiles = createDataFiles(memorySource(texts), contentsOf(texts));
  const runtime = { functions: await loadFunctions(libraries), dataFiles, documents: new Map() };
  const surroundings = { meter: { fuel: 1e6, depth: 0 }, resolve: () => UNKNOWN, runtime, folder: 'root' };
  return evaluate(parseExpression(code), { surroundings, file: '', names: undefined, repeats: 1 });
}

async function answerOf(code, files) {
  const value = await valueOf(`jsonencode(${code})`, files);
  return value.fails ? 'error' : (value.value ?? value.kind);
}

describe("Terraform's recorded answers", () => {
  test.each(Object.entries(RECORDED))('%s', async (call, answer) => expect(await answerOf(call)).toBe(answer));
});

test("OpenTofu's own functions", async () => {
  const calls =
    '[cidrcontains("10.0.0.0/8", "10.1.0.0/16"), urldecode("a+b%26"), base64gunzip("H4sIAAAAAAAA/0oEAAAA//8BAAD//0O+t+gBAAAA")]';
  expect(await answerOf(calls)).toBe(String.raw`[true,"a b\u0026","a"]`);
});

test('files of the workspace are read from the root module', async () => {
  const files = { 'root/t/a.tftpl': '%{ for x in xs }${upper(x)}%{ endfor }', 'root/t/b.txt': 'a' };
  const calls = '[templatefile("t/a.tftpl", { xs = ["a", "b"] }), fileset("t", "*.txt"), filemd5("./t/b.txt")]';
  expect(await answerOf(calls, files)).toBe('["AB",["b.txt"],"0cc175b9c0f1b6a831c399e269772661"]');
});

test.each(['a: [\n1\n]\n', 'a: "x\ny"\n', 'a: |\n  x', 'a: 1_', 'a: 2020-1-2', '.inf: 1', 'a: !foo 1'])(
  'YAML that Terraform reads in a way of its own is not told: %j',
  async (document) => expect(await answerOf(`yamldecode(${JSON.stringify(document)})`)).toBe('opaque'),
);

test('a template that includes itself is undecided', async () => {
  expect(await answerOf('templatefile("a", {})', { 'root/a': '${templatefile("a", {})}' })).toBe('undecided');
});

test.each([
  ['file("absent")', 'not among the open files'],
  ['pathexpand("~/a")', 'the machine that Terraform runs on'],
  ['abspath(".")', 'the machine that Terraform runs on'],
  ['provider::aws::arn_parse("x")', 'computed by a provider'],
])('%s says why it is not known', async (call, reason) => expect(explain(await valueOf(call))).toContain(reason));

test.each([
  ['length([a.b])', '1'],
  ['try([a.b], [])', 'unknown'],
  ['can([a.b])', 'unknown'],
  ['merge({ x = 1 }, { y = a.b }).x', '1'],
  ['"x${a.b}" != null', 'true'],
  ['templatefile("t", { used = 1, unused = a.b })', '1'],
])('with an unknown value, %s is %s', async (call, answer) =>
  expect(await answerOf(call, { 'root/t': '${used}' })).toBe(answer),
);
