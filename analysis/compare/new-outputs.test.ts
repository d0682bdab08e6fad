import { expect, test } from 'vitest';
import { buildWith, createModuleLoader } from '../../parser/index.js';
import { filesOf } from '../../testing/source.js';
import { reachOf } from './index.js';

test.each([
  ['module.m[var.key].id', false],
  ['{ for key, each in module.m : key => each.id if each.id != "" }', false],
  ['module.m', true],
  ['module.m[var.key]', true],
  ['module.m.a', true],
  ['[for each in module.m : each]', true],
  ['[for each in module.m : each[var.key]]', true],
  ['[for each in module.m : try(each.ready, false)]', true],
])('a new output may change %s: %s', (code, mayChange) => {
  const [before, after] = ['', 'output "ready" { value = true }\n'].map((more) => {
    const files = filesOf({
      'main.tf': `variable "key" {}\nmodule "m" {\nsource = "./m"\nfor_each = toset(["a"])\n}\noutput "o" { value = ${code} }\n`,
      'm/main.tf': `output "id" { value = "x" }\n${more}`,
    });
    return buildWith(createModuleLoader(files), '.');
  });
  expect([...reachOf(before, after).affected].some(({ id }) => id === 'output.o')).toBe(mayChange);
});
