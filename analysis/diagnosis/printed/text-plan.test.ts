import { expect, test } from 'vitest';
import { TEXT_PLAN } from '../../../testing/printed-samples.js';
import { diagnosisOf } from '../../../testing/source.js';

const { source, text } = TEXT_PLAN;
const beside = (main, plan, options) => diagnosisOf(main, { ...options, printed: [plan] });
const causes = ({ changes }) => Object.fromEntries(changes.map(({ address, because }) => [address, because.at(-1)]));
const firstCauses = ({ plan }) => plan.firstCauses.map(({ node }) => node);

const replaced = (address, ...lines) =>
  `  # ${address} must be replaced\n-/+ resource "${address.split('.')[0]}" "x" {\n${lines.map((line) => `      ${line}\n`).join('')}    }\n\n`;
const planOf = (...blocks) =>
  `Terraform will perform the following actions:\n\n${blocks.join('')}Plan: ${blocks.length} to add, 0 to change, ${blocks.length} to destroy.\n`;
const NEW_ID = '~ id               = "a" -> (known after apply)';

test('beside its source, each change leads to the first cause, and the plan says when data is read', async () => {
  const diagnosis = await beside(source, text);
  expect(new Set(Object.values(causes(diagnosis)))).toEqual(new Set(['terraform_data.server[0]']));
  expect(diagnosis.plan.headline).toBe('1 change causes 2 replacements');
  expect(diagnosis.dataSources).toMatchObject([{ read: 'apply', reason: 'config_unknown' }]);
  expect([diagnosis.input, diagnosis.status]).toEqual(['configuration', 'No cycles']);
});

test('alone it invents no edge, and what follows an unknown value is no first cause', async () => {
  const diagnosis = await diagnosisOf({ 'plan.txt': text });
  expect(diagnosis).toMatchObject({ input: 'printed', status: 'Cannot tell', edges: [] });
  expect(diagnosis.changes.map(({ because }) => because.length)).toEqual([1, 1, 1]);
  expect(firstCauses(diagnosis)).toEqual(['terraform_data.server[0]']);
  expect(diagnosis.plan.headline).toBe('3 changes, with 2 replacements');
});

test('a plan that is cut off says so, and blames nothing whose cause is missing', async () => {
  const diagnosis = await beside(source, text.slice(0, text.indexOf('  # terraform_data.server')));
  expect(diagnosis.plan.notes.join()).toContain('cut off');
  expect(firstCauses(diagnosis)).toEqual([]);
});

test('what the source does not declare is named', async () => {
  const { plan } = await beside(source.replaceAll('record', 'entry'), text);
  expect(plan.notes.join()).toContain('does not declare `terraform_data.record`');
});

test('an unmarked replacement is blamed on what forces it, not on whatever else is unknown', async () => {
  const main = `resource "terraform_data" "a" {\n  triggers_replace = [2]\n}
resource "terraform_data" "b" {\n  input = terraform_data.a.id\n  triggers_replace = [2]\n}\n`;
  const list = ['~ triggers_replace = [', '    ~ 1 -> 2,', '  ]'];
  const unknownInput = '~ input            = "a" -> (known after apply)';
  const plan = planOf(
    replaced('terraform_data.a', NEW_ID, ...list),
    replaced('terraform_data.b', NEW_ID, unknownInput, ...list),
  );
  const diagnosis = await beside(main, plan);
  expect(firstCauses(diagnosis)).toEqual(['terraform_data.a', 'terraform_data.b']);
  expect(diagnosis.changes[1].forcedBy).toEqual(['triggers_replace']);
});

test('instances that do not change keep their places in a list', async () => {
  const main = `resource "terraform_data" "kept" {\n  count = 2\n}
resource "terraform_data" "a" {\n  count = 2\n  triggers_replace = 2\n}
resource "terraform_data" "user" {\n  triggers_replace = concat(terraform_data.kept[*].id, terraform_data.a[*].id)[3]\n}\n`;
  const changed = '~ triggers_replace = 1 -> 2 # forces replacement';
  const plan = planOf(
    replaced('terraform_data.a[0]', NEW_ID, changed),
    replaced('terraform_data.a[1]', NEW_ID, changed),
    replaced('terraform_data.user', NEW_ID, '~ triggers_replace = "a" -> (known after apply) # forces replacement'),
  );
  expect(causes(await beside(main, plan))['terraform_data.user']).toBe('terraform_data.a[1]');
});

test('a sensitive argument may be unknown, which the text hides', async () => {
  const main = `resource "terraform_data" "a" {\n  triggers_replace = 2\n}
resource "terraform_data" "b" {\n  triggers_replace = sensitive(terraform_data.a.id)\n}\n`;
  const plan = planOf(
    replaced('terraform_data.a', NEW_ID, '~ triggers_replace = 1 -> 2 # forces replacement'),
    replaced('terraform_data.b', NEW_ID, '~ triggers_replace = (sensitive value) # forces replacement'),
  );
  expect(firstCauses(await beside(main, plan))).toEqual(['terraform_data.a']);
  expect(firstCauses(await diagnosisOf({ 'plan.txt': plan }))).toEqual(['terraform_data.a']);
});

test('a scenario that the user asks for goes before the plan', async () => {
  const { dataSources } = await beside(source, text, { scenario: 'steady' });
  expect(dataSources[0].read).toBe('plan');
});

test('a plan that merely lies among the source is not read', async () => {
  expect((await diagnosisOf({ 'main.tf': source, 'plan.txt': text })).changes).toBeUndefined();
});
