import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chain, ID, readOf } from '../../testing/locals.js';

const OPERANDS = [
  ...['0', '-1', '0.1', '1e15', '1e308', '1e309', '1e-320', '"1e999"', 'null', 'true', '[]', '{}', '""', '"é\\n"'],
  ...['"%999999999d"', '"/(a*)*b/"', '"**/{a,[b}"', '"&a [*a]"', '"::/0"', '"9999-12-31T23:59:59Z"', '"1e9h"'],
  ...[ID, 'terraform_data.new', 'var.open', 'range(1000)', 'local.last', 'plantimestamp()'],
];

const FUNCTIONS = `abs base64gunzip can ceil chunklist cidrhost cidrsubnet cidrsubnets coalesce concat contains csvdecode
  distinct element file fileset flatten format formatdate formatlist indent index join jsondecode jsonencode keys length
  log lookup matchkeys max merge one parseint pow range regex regexall replace reverse setproduct setunion slice sort
  split substr sum templatestring timeadd tomap tonumber toset transpose try values yamldecode yamlencode zipmap`;

const FORMS = ['A + B', 'A * B', 'A / B', 'A % B', 'A < B', 'A == B', 'A ? B : A', 'A[B]', 'A[*].id', '"${A}${B}"'];

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...OPERANDS), tie('call'), tie('call'), tie('form')),
  call: fc
    .tuple(fc.constantFrom(...FUNCTIONS.split(/\s+/)), fc.array(tie('expression'), { minLength: 1, maxLength: 3 }))
    .map(([name, args]) => `${name}(${args.join(', ')})`),
  form: fc
    .tuple(fc.constantFrom(...FORMS, '[A, B]', '{ (A) = B }', '[for x in A : B]'), tie('expression'), tie('expression'))
    .map(([form, a, b]) => `(${form.replace(/[AB]/g, (name) => `(${name === 'A' ? a : b})`)})`),
}));

// `npm run fuzz` sets both, for a long run from a new seed.
const { FUZZ_RUNS = 300, FUZZ_SEED = 1 } = process.env;

test('no expression throws, however often it is applied to its own result', { timeout: FUZZ_RUNS * 400 }, () => {
  const property = fc.asyncProperty(expression, fc.constantFrom(...OPERANDS), async (step, first) => {
    const { read } = await readOf(chain(12, first, step.replaceAll('local.last', '@')));
    expect(['plan', 'apply', 'unknown']).toContain(read);
  });
  return fc.assert(property, { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS) });
});
