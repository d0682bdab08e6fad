import { unzipSync } from 'fflate';
import { MUTUAL_GROUPS, ringOf } from '../testing/source.js';
import { expect, test } from './app.js';

test('paste, see the loop, simulate, apply and undo', async ({ app }) => {
  await expect(app.status).toHaveText('Nothing loaded');
  await app.paste(MUTUAL_GROUPS);
  await expect(app.status).toHaveText('1 cycle');
  await expect(app.picture('2 nodes and 2 edges')).toBeVisible();
  await app.diagnosis.getByRole('button', { name: /needs .*worker.*ingress.*main.tf:8/ }).click();
  await expect(app.page.locator('.line-revealed')).toContainText('aws_security_group.worker.id');

  await app.button('Simulate').first().click();
  await expect(app.status).toHaveText('No cycles');
  await expect(app.picture('3 nodes')).toBeVisible();
  await expect(app.page.getByRole('group', { name: 'Changes to main.tf' })).toContainText(
    '+ resource "aws_vpc_security_group_ingress_rule"',
  );
  await expect(app.source).not.toContainText('ingress_rule');
  expect(String(await app.download('Download patch'))).toMatch(/^--- a\/main.tf/);
  expect(Object.keys(unzipSync(await app.download('Download zip')))).toEqual(['main.tf']);

  await app.button('Export').click();
  expect(String(await app.download('The diagnosis as Markdown'))).toMatch(
    /^## Unknot: 1 cycle[^]*Simulated, not applied: no cycles/,
  );

  await app.button('Apply').click();
  await expect(app.source).toContainText('ingress_rule');
  await app.button('Undo').click();
  await expect(app.status).toHaveText('1 cycle');
  await expect(app.source).not.toContainText('ingress_rule');
});

test('"Fix all" is one step', async ({ app }) => {
  await app.paste(MUTUAL_GROUPS + MUTUAL_GROUPS.replaceAll('api', 'web').replaceAll('worker', 'cache'));
  await expect(app.status).toHaveText('2 cycles');
  await app.button('Fix all').click();
  await expect(app.status).toHaveText('No cycles');
  await app.button('Undo').click();
  await expect(app.status).toHaveText('2 cycles');
});

test('an edge of a DOT file can be cut as a what-if', async ({ app }) => {
  await app.openExample('A DOT file');
  await expect(app.status).toHaveText('1 cycle');
  await app.diagnosis
    .getByRole('button', { name: /depends on/ })
    .first()
    .click();
  await app.button('Cut as a what-if').click();
  await expect(app.status).toHaveText('No cycles');
  await expect(app.diagnosis).toContainText('Cut on the graph only');
});

test('cutting one of two parallel edges leaves the other', async ({ app }) => {
  await app.paste(`resource "terraform_data" "a" { input = terraform_data.b.id }
resource "terraform_data" "b" {
  input      = terraform_data.a.id
  depends_on = [terraform_data.a]
}
`);
  await app.diagnosis
    .getByRole('button', { name: /^\d?\s*terraform_data\.b / })
    .first()
    .click();
  await app.button('Cut as a what-if').click();
  await expect(app.diagnosis).toContainText('Cut the implicit edge');
  await expect(app.status).toHaveText('1 cycle');
});

test('a pasted error is kept beside the source, and selects its cycle', async ({ app }) => {
  await app.paste(MUTUAL_GROUPS + ringOf(3));
  await expect(app.picture('2 nodes')).toBeVisible();
  await app.paste('│ Error: Cycle: terraform_data.r2, terraform_data.r0, terraform_data.r1\n');
  await expect(app.diagnosis).toContainText('from your error');
  await expect(app.picture('3 nodes')).toBeVisible();
  await expect(app.source).toContainText('aws_security_group');
  await expect(app.source).not.toContainText('Error');
});
