import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const beside = (source, ...members) => diagnosisOf({ ...source, 'error.txt': `Error: Cycle: ${members.join(', ')}\n` });
const OPAQUE = {
  'main.tf': `
    module "a" {
      source = "x/a/aws"
      tags   = module.b.name
      policy = module.b.arn
    }
    module "b" {
      source = "x/b/aws"
      policy = module.a.arn
    }
  `,
};
const plain = (name, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const [x, y] = ['terraform_data.x', 'terraform_data.y'];

test('the lines shown are those of the inputs and outputs that the error names', async () => {
  const borders = ['a', 'b'].flatMap((name) => [`module.${name}.var.policy`, `module.${name}.output.arn`]);
  const [cycle] = (await beside(OPAQUE, ...borders.map((id) => `${id} (expand)`))).cycles;
  expect(cycle.certain).toBe(true);
  expect(cycle.steps.map(({ location }) => location.line)).toEqual([4, 8]);
});

test('an error from inside one opaque module is not taken for the possible loop around it', async () => {
  const { cycles } = await beside(OPAQUE, `module.a.${x}`, `module.a.${y}`);
  expect(cycles.map(({ certain, reported, path }) => [certain, reported, path.length])).toEqual([
    [true, true, 0],
    [false, false, 2],
  ]);
});

test.each([
  ['a member is not declared', plain('x', `input = ${y}.id`), [x, y]],
  ['a part was not read', `${plain('x') + plain('y')}novel {}\n`, [x, y]],
  ['a member is of no known kind', plain('x') + plain('y'), [`${x} (novel)`, y]],
  ['another count brings it', plain('x', `count = 0\ninput = ${x}[0].id`), [`${x}[0]`, `${x}[1]`]],
])('an error stands where %s', async (_, text, members) => {
  const { status, diagnostics } = await beside({ 'main.tf': text }, ...members);
  expect(status).toBe('1 cycle');
  expect(JSON.stringify(diagnostics)).not.toContain('fixed here');
});

test('it is fixed where all its members are in sight, whatever else is opaque', async () => {
  const text = `${plain('x') + plain('y')}module "far" {\n  source = "a/b/c"\n}\n`;
  const { cycles, diagnostics } = await beside({ 'main.tf': text }, x, y);
  expect(cycles).toEqual([]);
  expect(JSON.stringify(diagnostics)).toContain('It is fixed here');
});
