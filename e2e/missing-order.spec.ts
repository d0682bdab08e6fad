import { expect, test, zipOf } from './app.js';

test('a missing edge leads to its finding, and the fix turns it into a real one', async ({ app }) => {
  const missing = app.page.locator('.line-label[data-edge$="missing"]');
  await app.openExample('A wait that nobody wrote');
  await expect(missing).toHaveCount(2);
  await expect(app.page.locator('[data-node] .lack-sign')).toHaveCount(2);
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

test('the head says what needs attention and what a simulation mends', async ({ app }) => {
  const head = app.diagnosis.locator('.status');
  await app.openExample('A wait that nobody wrote');
  await expect(app.status).toHaveText('No cycles');
  await expect(head).toContainText('2 warnings');
  await expect(head).not.toHaveClass(/good/);

  await app.button('Simulate').first().click();
  await expect(head).toContainText('Simulated. It mends missing-order in 1 place.');
  await expect(head).toContainText('1 warning');
  await app.button('Simulate').click();
  await expect(head).toContainText('in 2 places.');
  await expect(head).toHaveClass(/good/);
});

test('during a simulation a link names the line that it jumps to', async ({ app }) => {
  await app.openExample('A wait that nobody wrote');
  await app.button('Simulate').first().click();
  await expect(app.button('Apply')).toBeVisible();
  await app.button('main.tf:59').click();
  await expect(app.page.locator('.line-revealed')).toContainText('aws_subnet.shop[0].id');
});

test('the second click of a double click on Simulate does nothing to what has taken its place', async ({ app }) => {
  const { mouse } = app.page;
  await app.openExample('A wait that nobody wrote');
  await app.button('Simulate').first().click();
  await app.button('Copy file').hover();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
  expect(await app.page.evaluate(() => String(getSelection()))).toBe('');
  await expect(app.button('Copy file')).toBeVisible();
  await app.button('Discard').click();
  await expect(app.button('Simulate')).toHaveCount(2);
});

test('a removed edge is crossed out', async ({ app }) => {
  await app.openExample('Mutual security groups');
  await app.button('Simulate').first().click();
  await expect(app.page.locator('[data-edge] .cross').first()).toBeVisible();
  await expect(app.page.getByRole('list', { name: 'Legend' }).locator('.cross')).toBeVisible();
});

test('All roots says a copied finding once, and names the roots that cannot tell', async ({ app }) => {
  const tied =
    'resource "aws_s3_bucket" "a" { bucket = "a" }\nresource "aws_s3_bucket_versioning" "a" { bucket = "a" }';
  const opaque = 'module "m" { source = "acme/m/aws" }';
  await app.upload('roots.zip', zipOf({ 'dev/main.tf': tied, 'prod/main.tf': tied, 'edge/main.tf': opaque }));
  await app.page.getByRole('combobox', { name: 'Root' }).selectOption({ label: 'All roots' });
  await expect(app.diagnosis.getByRole('heading', { name: 'Findings in the roots 1' })).toBeVisible();
  await expect(app.diagnosis).toContainText('In 2 roots');
  await expect(app.diagnosis.locator('.status')).toContainText('1 warning');
  await expect(app.diagnosis.getByRole('heading', { name: 'Cannot tell for 1 root' })).toBeVisible();
  await app.button('prod').click();
  await expect(app.button('Simulate').first()).toBeVisible();
});
