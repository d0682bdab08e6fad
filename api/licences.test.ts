import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test.each([
  ['web', ['react', '@fontsource-variable/inter', 'fflate']],
  ['node', ['commander', 'fflate', '@hpcc-js/wasm', 'Graphviz']],
])('the licence list of the %s build covers its workers and what they load', (build, names) => {
  const list = readFileSync(`dist/${build}/licenses.md`, 'utf8');
  for (const name of names) expect(list).toContain(`\n## ${name} `);
});
