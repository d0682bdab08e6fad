import { expect, test } from 'vitest';
import { decodeText } from '../source/index.js';
import { parseDot } from './read.js';

/** `a>b` is a black edge, and `a!b` a red one. */
function planGraph(...edges) {
  const vertex = (name) => `"[root] terraform_data.${name} (expand)"`;
  const lines = edges.map(
    ([from, arrow, to]) => `\t\t${vertex(from)} -> ${vertex(to)}${arrow === '!' ? ' [color = "red"]' : ''}\n`,
  );
  return `digraph {\n\tcompound = "true"\n\tsubgraph "root" {\n${lines.join('')}\t\t"[root] root" -> ${vertex('a')}\n\t}\n}\n`;
}

async function edgesOf(text) {
  const { graph } = await parseDot('graph.dot', text);
  return graph.edges
    .map(({ from, to, unconfirmed }) => `${from.id.at(-1)}${unconfirmed ? '?' : '>'}${to.id.at(-1)}`)
    .sort();
}

test.each([
  ['[root] module.a.aws_vpc.main (expand)', 'module.a.aws_vpc.main', 'resource'],
  ['[root] module.a (close)', 'module.a (close)', 'module'],
  ['[root] module.a.var.x (expand, input)', 'module.a.var.x', 'variable'],
  ['[root] data.aws_ami.base', 'data.aws_ami.base', 'data'],
  ['[root] aws_vpc.main[0] (destroy)', 'aws_vpc.main[0] (destroy)', 'resource'],
  ['[root] provider.aws.deploy', 'provider.aws.deploy', 'provider'],
])('reads the vertex %s', async (vertex, id, kind) => {
  expect((await parseDot('graph.dot', `digraph { "${vertex}" }`)).graph.nodes).toMatchObject([{ id, kind }]);
});

test('drops red edges that a loop of black ones does not need', async () => {
  expect(await edgesOf(planGraph('a>b', 'b>c', 'c>a', 'a!c', 'c!b', 'b!a'))).toEqual(['a>b', 'b>c', 'c>a']);
});

test('confirms a red edge that holds the component together', async () => {
  expect(await edgesOf(planGraph('a>b', 'b!a'))).toEqual(['a>b', 'b>a']);
});

test('marks red edges of which either would do', async () => {
  expect(await edgesOf(planGraph('a>b', 'b>c', 'c>b', 'b!a', 'c!a'))).toEqual(['a>b', 'b>c', 'b?a', 'c>b', 'c?a']);
});

test('says that the default format cannot show a cycle', async () => {
  const { diagnostics } = await parseDot('graph.dot', 'digraph G {\n  rankdir = "RL";\n  "a.b" -> "a.c";\n}');
  expect(diagnostics).toMatchObject([
    { hidesEdges: true, message: expect.stringContaining('-type=plan -draw-cycles') },
  ]);
});

test('reads UTF-16 from PowerShell with log lines around it', async () => {
  const logged = `\uFEFFRunning terraform graph\n${planGraph('a>b')}Done.\n`.replaceAll('\n', '\r\n');
  expect(await edgesOf(decodeText(Buffer.from(logged, 'utf16le')))).toEqual(['a>b']);
});

test('says that a graph is cut off, and reads the next one', async () => {
  await expect(edgesOf(planGraph('a>b').slice(0, 70))).rejects.toThrow('may be cut off');
  expect(await edgesOf(planGraph('a>b'))).toEqual(['a>b']);
});
