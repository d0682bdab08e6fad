import { expect, test } from './app.js';

test('the scenario changes when a source is read, and stays in the link', async ({ app, page }) => {
  await app.openExample('A module depends_on');
  await expect(app.diagnosis).toContainText('dependency_pending');
  await page.getByLabel('Scenario').selectOption('Steady state');
  await expect(app.diagnosis).not.toContainText('dependency_pending');
  const link = await app.permalink();
  await page.getByLabel('Scenario').selectOption('First apply');
  await page.goto(link);
  await expect(page.getByLabel('Scenario')).toHaveValue('steady');
});

test('a selected resource shows what its replacement changes', async ({ app, page }) => {
  await app.openExample('What a replacement changes');
  await page.getByLabel('Scenario').selectOption('First apply');
  await page.getByRole('combobox', { name: 'Find by address' }).fill('random');
  await page.getByRole('option', { name: 'random_password.database' }).click();
  await app.button('What if replaced?').click();
  const effectOn = (id) =>
    app.diagnosis
      .locator('.effects', { has: page.locator('.node-link', { hasText: id }) })
      .locator('.badge')
      .first();
  await expect(effectOn('terraform_data.restart')).toHaveText('replaced');
  await expect(effectOn('aws_db_instance.orders')).toHaveText('stopped');
  await expect(effectOn('data.http.health')).toHaveText('read deferred');
});

test('the archive race, from the finding to the applied fix', async ({ app }) => {
  await app.openExample('An archive that races its build');
  await expect(app.diagnosis).toContainText('plan-time-race');
  await app.button('Simulate').first().click();
  await app.button('Apply').click();
  await expect(app.source).toContainText(/app\.zip"\s*depends_on = \[terraform_data\.install\]/);
  await expect(app.diagnosis).toContainText('dependency_pending');
  await expect(app.diagnosis).not.toContainText('plan-time-race');
});

test('a clean configuration shows its order', async ({ app }) => {
  await app.openExample('A clean configuration');
  await expect(app.status).toHaveText('No cycles');
  await expect(app.diagnosis).toContainText('Creation takes 3 waves');
});

test("an impact's note leads to the finding and its fix", async ({ app, page }) => {
  await app.paste(
    [
      'resource "aws_security_group" "app" { name = "app" }',
      'resource "aws_instance" "web" { vpc_security_group_ids = [aws_security_group.app.id] }',
    ].join('\n'),
  );
  await expect(app.status).toHaveText('No cycles');
  await page.getByRole('combobox', { name: 'Find by address' }).fill('security');
  await page.getByRole('option', { name: 'aws_security_group.app' }).click();
  await app.button('What if replaced?').click();
  await page.getByRole('button', { name: 'see the finding' }).click();
  await expect(page.getByRole('button', { name: 'destroyed-in-use', exact: true })).toBeFocused();
  await expect(app.button('Simulate').first()).toBeInViewport();
});
