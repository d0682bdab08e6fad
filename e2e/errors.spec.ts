import { API_IS_OFF, errorOn, KEY_RING } from '../testing/errors.js';
import { expect, test } from './app.js';

test('a pasted error draws its cause, tells it once, and has its fix at hand', async ({ app, page }) => {
  await app.paste(KEY_RING);
  await expect(app.status).toHaveText('No cycles');
  await app.paste(errorOn('google_kms_key_ring.records[0]', API_IS_OFF));
  await expect(app.diagnosis).toContainText('A service was not enabled yet');
  await expect(page.getByRole('region', { name: 'Graph' })).toContainText('must wait for');
  await expect(app.diagnosis.getByText('missing-order')).toHaveCount(1);
  await app.button('Simulate').click();
  await expect(app.diagnosis).toContainText('It mends missing-order');
});

test('a suspect can be tried', async ({ app }) => {
  const log = ['a: Creating...', 'b: Creating...', 'a: Creation complete after 3s'].map(
    (line) => `terraform_data.${line}\n`,
  );
  await app.paste('resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}\n');
  await expect(app.status).toHaveText('No cycles');
  await app.paste(log.join('') + errorOn('terraform_data.b', 'local-exec provisioner error'));
  await expect(app.diagnosis.getByRole('heading', { name: 'Suspects' })).toBeVisible();
  await expect(app.diagnosis).toContainText('terraform_data.a was still being created');
  await app.button('Simulate').click();
  await expect(app.diagnosis).toContainText('No suspect is left');
  await expect(app.diagnosis).toContainText('may be mended');
});
