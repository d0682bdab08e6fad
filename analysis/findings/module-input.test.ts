import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/source.js';

const VARIABLES = 'variable "name" {}\nvariable "size" {\n  default = null\n}\n';
const faultsOf = async (body, child = VARIABLES) => {
  const source = { 'main.tf': `module "m" {\n  source = "./m"\n  ${body}\n}\n`, 'm/main.tf': child };
  return (await findingsOf('module-input', source)).map(({ severity, message }) => `${severity}: ${message}`);
};

test('a call that fits its module has no fault', async () => {
  expect(await faultsOf('name = "a"\ncount = 1\ndepends_on = []\nproviders = {}')).toEqual([]);
});

test('a slip in a name is two errors, even with no instances', async () => {
  expect(await faultsOf('nmae = "a"\ncount = 0')).toEqual([
    'error: `module.m` has no input named `nmae`. Did you mean `name`?',
    'error: `module.m` does not set `name`, which has no default.',
  ]);
});

test('it is a warning where the module was read in part', async () => {
  expect(await faultsOf('zone = "a"', 'varible "zone" {}\nlocals {}\n')).toEqual([
    'warning: `module.m` has no input named `zone` in what could be read of it.',
  ]);
});

test('an input may stand in a `_` block, and in no other', async () => {
  expect(await faultsOf('_ {\n name = "a"\n}')).toEqual([]);
  expect(await faultsOf('name {}')).toEqual(["error: A module's inputs are arguments, not blocks. Write `name = …`."]);
});

test('an override file can change a required input, and cannot be the first to set it', async () => {
  const sourceWith = (body) => ({
    'main.tf': `module "m" {\n  source = "./m"\n  ${body}\n}\n`,
    'override.tf': 'module "m" {\n  name = "b"\n}\n',
    'm/main.tf': VARIABLES,
  });
  expect(await findingsOf('module-input', sourceWith('name = "a"'))).toEqual([]);
  expect(await findingsOf('module-input', sourceWith(''))).toMatchObject([
    { message: expect.stringContaining('only in an override file') },
  ]);
});
