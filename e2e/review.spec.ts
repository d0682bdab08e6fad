import { expect, test, zipOf } from './app.js';

const source = (name) => `resource "terraform_data" "${name}" {
  input = "orders"
}

resource "terraform_data" "replica" {
  triggers_replace = terraform_data.${name}.id
}
`;

async function retype({ page, source: editor }, text) {
  await editor.focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

test('a rename shows what it destroys, and its fix leaves a move', async ({ app }) => {
  await app.upload('shop.zip', zipOf({ 'main.tf': source('database'), 'versions.tf': 'terraform {}\n' }));
  await expect(app.status).toContainText('No cycles');

  await retype(app, source('orders'));
  await expect(app.diagnosis).toContainText('1 to destroy, 1 to replace, 1 to create');
  await expect(app.diagnosis.getByText('1 warning')).toBeVisible();
  await app.button('Simulate').click();
  await expect(app.diagnosis).toContainText('Simulated. It keeps 1 object from being destroyed.');
  await expect(app.diagnosis.getByText('1 warning')).toBeHidden();
  await expect(app.diagnosis).toContainText('1 moved, nothing else changes');
  await app.button('Apply').click();
  await expect(app.source).toContainText('from = terraform_data.database');
  await expect(app.diagnosis).toContainText('1 moved, nothing else changes');

  await retype(app, `# The shop\n${source('database')}`);
  await expect(app.diagnosis.getByRole('heading', { name: 'The next plan' })).toBeHidden();
});
