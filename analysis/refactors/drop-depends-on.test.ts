import { expect, test } from 'vitest';
import { withFix } from '../../testing/source.js';

test('removes only the backward entry', async () => {
  const { text, after } = await withFix(
    'drop-depends-on',
    `
    resource "terraform_data" "network" {
      depends_on = [terraform_data.account, terraform_data.server] # why not
    }
    resource "terraform_data" "server" { input = terraform_data.network.id }
    resource "terraform_data" "account" {}
  `,
  );
  expect(text).toContain('depends_on = [terraform_data.account] # why not');
  expect(after.status).toBe('No cycles');
});
