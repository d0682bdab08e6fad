import { expect, test } from 'vitest';
import { parseExpression, parseHcl, visitReferences } from './index.js';

function referencesIn(code) {
  const found = [];
  visitReferences(parseHcl('a.tf', `a = ${code}\n`).attributes.get('a').value, ({ start, end }) =>
    found.push(code.slice(start - 4, end - 4)),
  );
  return found;
}

test.each([
  ['"a ${b.c} $${d.e} %%{ f.g }"', ['b.c']],
  ['[for k, v in a.b : v.id if k != c.d]', ['a.b', 'c.d']],
  ['"%{ for v in a.b ~}${v.id}%{ endfor }${v.x}"', ['a.b', 'v.x']],
  ['{ key = 1, (a.b) = 2 }', ['a.b']],
  ['a.b[c.d].e.*.f[*].g', ['a.b[c.d].e.*.f[*].g', 'c.d']],
  ['<<-EOT\n  ${a.b} # ${c.d}\n  EOT', ['a.b', 'c.d']],
  ['provider::aws::arn_parse(a.b...) /* c.d */', ['a.b']],
])('finds the references in %s', (code, expected) => {
  expect(referencesIn(code)).toEqual(expected);
});

test.each([
  ['1e3', 1000],
  ['"\\u00e9\\n\\""', 'é\n"'],
  ['<<-EOT\n    a\n      b\n    EOT', 'a\n  b\n'],
])('reads the literal %s', (code, value) => {
  expect(parseExpression(code)).toMatchObject({ kind: 'literal', value });
});

test('binds operators by precedence', () => {
  expect(parseExpression('1 + 2 * 3 == 7')).toMatchObject({
    first: { first: { value: 1 }, rest: [{ operator: '+', operand: { rest: [{ operator: '*' }] } }] },
    rest: [{ operator: '==' }],
  });
});

test.each([
  ['  x = [1,\n  y = 2\n}', 'Expected'],
  ['  x = "open\n}', 'string is not closed'],
  ['  x = “curly”\n}', 'straight double quote'],
  ['  x =\u00a01\n}', 'invisible character (U+00A0)'],
  ['  x = 1\n  x = 2\n}', 'set twice'],
  ['  x = 1', 'block is not closed'],
])('reports %j and reads the next block', (body, message) => {
  const { blocks, diagnostics } = parseHcl('a.tf', `first {\n${body}\nsecond {\n  z = 3\n}\n`);
  expect(diagnostics[0].message).toContain(message);
  expect(blocks.map(({ type }) => type)).toEqual(['first', 'second']);
  expect(blocks[1].attributes.get('z').value.value).toBe(3);
});
