import { expect, test, zipOf } from './app.js';

test('a missing edge leads to its finding, and the fix turns it into a real one', async ({ app }) => {
  const missing = app.page.locator('.line-label[data-edge$="missing"]');
  await app.openExample('A wait that nobody wrote');
  await expect(missing).toHaveCount(2);
  await expect(app.page.getByRole('list', { name: 'Legend' })).toContainText('missing');

  await app.page.locator('.line-label[data-edge^="aws_eks_cluster"]').click();
  const finding = app.diagnosis.locator('.finding[aria-current]');
  await expect(finding).toContainText('aws_iam_role_policy_attachment.cluster');

  await finding.getByRole('button', { name: 'Simulate' }).click();
  await expect(app.page.getByRole('list', { name: 'Legend' })).toContainText('added');
  await expect(missing).toHaveCount(1);
  await app.button('Apply').click();
  await expect(app.source).toContainText('depends_on = [aws_iam_role_policy_attachment.cluster]');
  await expect(missing).toHaveCount(1);
});

test('All roots says a copied finding once, and names the roots that cannot tell', async ({ app }) => {
  const tied =
    'resource "aws_s3_bucket" "a" { bucket = "a" }\nresource "aws_s3_bucket_versioning" "a" { bucket = "a" }';
  const opaque = 'module "m" { source = "acme/m/aws" }';
  await app.upload('roots.zip', zipOf({ 'dev/main.tf': tied, 'prod/main.tf': tied, 'edge/main.tf': opaque }));
  await app.page.getByRole('combobox', { name: 'Root' }).selectOption({ label: 'All roots' });
  await expect(app.diagnosis.getByRole('heading', { name: 'Findings in the roots 1' })).toBeVisible();
  await expect(app.diagnosis).toContainText('In 2 roots');
  await expect(app.diagnosis.getByRole('heading', { name: 'Cannot tell for 1 root' })).toBeVisible();
  await app.button('prod').click();
  await expect(app.button('Simulate').first()).toBeVisible();
});
