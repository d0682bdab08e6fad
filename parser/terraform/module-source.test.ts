import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

test('a source of locals that multiply cannot be told', async () => {
  const locals = Array.from({ length: 12 }, (_, i) => `l${i + 1} = "${`\${local.l${i}}`.repeat(8)}"`);
  const { status } = await diagnosisOf(
    `locals {\nl0 = ""\n${locals.join('\n')}\n}\nmodule "a" { source = local.l12 }\n`,
  );
  expect(status).toBe('Cannot tell');
});

test('a source that is longer than any path cannot be told', async () => {
  const locals = `locals { long = "${'a'.repeat(3_000_000)}" }`;
  const { status } = await diagnosisOf(`${locals}\nmodule "a" { source = "./${'${local.long}'.repeat(200)}" }\n`);
  expect(status).toBe('Cannot tell');
});

test('a source is found through calls that each multiply a variable', async () => {
  const level = (i) => `variable "v" { default = "" }
    module "next" {
      source = "../${i + 1}\${var.v}"
      v      = "${'${var.v}'.repeat(8)}"
    }`;
  const levels = Array.from({ length: 20 }, (_, i) => [`${i}/main.tf`, level(i)]);
  const ends = { 'main.tf': 'module "first" { source = "./0" }', '20/main.tf': 'variable "v" {}' };
  const { status } = await diagnosisOf({ ...ends, ...Object.fromEntries(levels) });
  expect(status).toBe('No cycles');
});
