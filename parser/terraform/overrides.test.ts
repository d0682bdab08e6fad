import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const LOOP = `resource "terraform_data" "a" { depends_on = [terraform_data.b] }
resource "terraform_data" "b" { input = terraform_data.a.id }
output "o" { value = 1 }
variable "v" {}
`;
const CONDITION = 'condition = true\nerror_message = "No."';
const overridden = (text) => diagnosisOf({ 'main.tf': LOOP, 'override.tf': text });

test('an empty `depends_on` in an override file removes no wait', async () => {
  const { status, diagnostics } = await overridden('resource "terraform_data" "a" { depends_on = [] }');
  expect([status, diagnostics]).toEqual(['1 cycle', []]);
});

test('an empty `providers` in an override file keeps those of the call', async () => {
  const { edges } = await diagnosisOf({
    'main.tf': 'provider "null" { alias = "x" }\nmodule "m" {\nsource = "./m"\nproviders = { null = null.x }\n}',
    'override.tf': 'module "m" { providers = {} }',
    'm/main.tf': 'resource "null_resource" "a" {}',
  });
  expect(edges.find(({ kind }) => kind === 'provider').to).toMatch(/\.x$/);
});

test.each([
  ['depends_on', 'resource "terraform_data" "a" { depends_on = [var.v] }'],
  ['depends_on', 'output "o" { depends_on = [terraform_data.a] }'],
  ['postcondition', `resource "terraform_data" "a" {\nlifecycle {\npostcondition {\n${CONDITION}\n}\n}\n}`],
  ['validation', `variable "v" {\nvalidation {\n${CONDITION}\n}\n}`],
  ['check', `check "c" {\nassert {\n${CONDITION}\n}\n}`],
  ['moved', 'moved {\nfrom = terraform_data.old\nto = terraform_data.a\n}'],
])('Terraform refuses %s in an override file', async (name, text) => {
  const { status, diagnostics } = await overridden(text);
  expect(status).toBe('1 cycle');
  expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining(`refuses \`${name}\``) }]);
});
