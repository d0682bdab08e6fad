import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';
import { ALL_ROOTS } from '../../index.js';

const CATALOG = { 'catalog/unit/terragrunt.hcl': 'dependencies { paths = try(values.after, []) }\n' };
const part = (type, name, source, after) =>
  `${type} "${name}" {\n  source = "${source}"\n  path = "${name}"\n  values = { after = ${after} }\n}\n`;
const unit = (name, after, source = '../catalog/unit') => part('unit', name, source, after);
const REMOTE = 'git::https://example.test/units.git//unit';
const [A, B] = ['live/.terragrunt-stack/a', 'live/.terragrunt-stack/b'];

const between = (stack, more = {}) =>
  diagnosisOf({ ...CATALOG, 'live/terragrunt.stack.hcl': stack, ...more }, { root: ALL_ROOTS });

test('a stack that is not generated has its units, and what it copies is none', async () => {
  const { nodes, edges, status } = await between(unit('a', '["../b"]') + unit('b', '["../a"]'));
  expect(status).toBe('1 cycle');
  expect(nodes.map(({ id }) => id)).toEqual([A, B]);
  expect(edges[0].sites[0].file).toBe('catalog/unit/terragrunt.hcl');
});

test('the stack file goes before what was generated from an earlier one', async () => {
  const stale = {
    [`${A}/terragrunt.hcl`]: 'dependencies { paths = ["../b"] }',
    [`${A}/terragrunt.values.hcl`]: 'after = ["../b"]',
  };
  expect((await between(unit('a', '[]') + unit('b', '["../a"]'), stale)).status).toBe('No cycles');
});

test('a stack hands values to one inside it', async () => {
  const inner = { 'catalog/stack/terragrunt.stack.hcl': unit('c', 'values.after', '${get_repo_root()}/catalog/unit') };
  const { edges, status } = await between(
    unit('a', '[]') + part('stack', 'b', '../catalog/stack', '["../../../a"]'),
    inner,
  );
  expect({ status, edges }).toMatchObject({
    status: 'No cycles',
    edges: [{ from: `${B}/.terragrunt-stack/c`, to: A }],
  });
});

test('a downloaded unit is read once it is generated, and is a gap until then', async () => {
  const stack = unit('a', '["../b"]') + unit('b', '["../a"]', REMOTE);
  const { status, diagnostics } = await between(stack);
  expect({ status, diagnostics }).toMatchObject({
    status: 'Cannot tell',
    diagnostics: [{ severity: 'warning' }, { severity: 'warning' }],
  });
  const generated = { [`${B}/terragrunt.hcl`]: CATALOG['catalog/unit/terragrunt.hcl'] };
  expect((await between(stack, generated)).status).toBe('1 cycle');
});

test.each([
  ['an unknown block', `${unit('a', '[]')}swarm "b" {}`],
  ['a path from a command', 'unit "a" {\n  source = "../catalog/unit"\n  path = run_cmd("path")\n}\n'],
  ['itself as a part', part('stack', 'again', '${get_repo_root()}/live', '[]')],
])('a stack with %s cannot be told', async (_, stack) => {
  expect((await between(stack)).status).toBe('Cannot tell');
});

test.each([
  ['name', unit('a', '[]') + unit('a', '[]').replace('path = "a"', 'path = "b"')],
  ['`path`', unit('a', '[]') + unit('b', '[]').replace('path = "b"', 'path = "a"')],
])('two units with the same %s are an error', async (what, stack) => {
  const { diagnostics } = await between(stack);
  expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining(`same ${what}`) }]);
});

test('a unit and a stack may share a name and a folder', async () => {
  const inner = { 'catalog/stack/terragrunt.stack.hcl': unit('c', '[]', '${get_repo_root()}/catalog/unit') };
  expect((await between(unit('a', '[]') + part('stack', 'a', '../catalog/stack', '[]'), inner)).status).toBe(
    'No cycles',
  );
});
