import { Graphviz } from '@hpcc-js/wasm/graphviz';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDrawing } from './statements.js';

const graphviz = await Graphviz.load();

function asGraphvizReads(text) {
  const json = JSON.parse(graphviz.layout(text, 'dot_json', 'nop'));
  const objects = (json.objects ?? []).slice(json._subgraph_cnt);
  const names = new Map(objects.map(({ _gvid, name }) => [_gvid, name]));
  const edges = (json.edges ?? []).map(({ tail, head, color }) => [names.get(tail), names.get(head), color ?? '']);
  return { vertices: [...names.values()], edges: edges.sort(), rankdir: json.rankdir };
}

function asRead(text) {
  const { vertices, edges, rankdir } = readDrawing(text);
  const triples = edges.map(({ tail, head, colour }) => [tail, head, colour ?? '']);
  return { vertices: [...vertices], edges: triples.sort(), rankdir };
}

const name = fc.constantFrom(
  ...['a', 'b', 'é_1', '-1.5', '"a"', '"node"', '"{"', '"x" + "y"', '"c\\\nd"', '<<b>x</b>>'],
  ...['"[root] p[\\"q/r\\"]"', '"back\\\\"', '"a // b"', '"#"'],
);
const attributes = fc.constantFrom('', '[color=red]', '[color = "red", penwidth = "2.0"]', '[a=b; c="]"][color=blue]');
const { body } = fc.letrec((tie) => ({
  end: fc.oneof(
    { maxDepth: 2 },
    fc.tuple(name, fc.constantFrom('', '', ':n', ', other')).map((parts) => parts.join('')),
    fc.tuple(fc.constantFrom('', 'SubGraph '), tie('body')).map((parts) => parts.join('')),
  ),
  statement: fc.oneof(
    fc
      .tuple(fc.array(tie('end'), { minLength: 1, maxLength: 3 }), attributes)
      .map(([ends, list]) => `${ends.join(' -> ')} ${list}`),
    fc.constantFrom('edge [color=green]', 'node [color=red]', 'rankdir = "RL"', 'graph [rankdir=LR]'),
  ),
  body: fc
    .tuple(fc.array(tie('statement'), { maxLength: 4 }), fc.constantFrom('\n', '; ', ' /* } */ ', ' // }\n', '\n# }\n'))
    .map(([statements, gap]) => `{ ${statements.join(gap)} }`),
}));

test('reads what Graphviz reads', () => {
  fc.assert(
    fc.property(body, (text) => {
      expect(asRead(`digraph G ${text}`)).toEqual(asGraphvizReads(`digraph G ${text}`));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['digraph {\n a -> b\n c -> ;\n}', "syntax error in line 3 near ';'"],
  ['digraph { a -- b }', "syntax error in line 1 near '-'"],
  ['digraph { "a" -> "b', `syntax error in line 1 near '"'`],
  ['digraph { subgraph s { a }', 'it ends too soon'],
  [`digraph ${'{'.repeat(100_000)}`, '200 levels of nesting'],
])('says what is wrong with text %#', (text, reason) => {
  expect(() => readDrawing(text)).toThrow(reason);
});

test('refuses two lists whose every pair would be an edge, past the limit', () => {
  const list = (letter) => `{ ${Array.from({ length: 2000 }, (_, i) => letter + i).join(' ')} }`;
  expect(() => readDrawing(`digraph { ${list('a')} -> ${list('b')} }`)).toThrow('2,000,000 edges');
});
