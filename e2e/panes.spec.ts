import { INNER, ROTATION, WORKERS } from '../testing/long-names.js';
import { expect, test } from './app.js';
import { expectAccessible } from './axe.js';
import { expectWhollyInView, find, mostLines, openLongNames, traceTo } from './long-names.js';

test.beforeEach(({ app }) => openLongNames(app));

for (const viewport of [
  { width: 1440, height: 900 },
  { width: 1280, height: 800 },
]) {
  test.describe(`at ${viewport.width} px`, () => {
    test.use({ viewport });

    test('the cause and the fix are in sight, also beside a selection', async ({ app, page }) => {
      const titles = app.diagnosis.locator('.title');
      await expect(titles).toHaveCount(2);
      expect(await mostLines(titles)).toBeLessThanOrEqual(2);
      expect(new Set(await titles.allTextContents()).size).toBe(2);
      await expect(app.diagnosis.locator('.shared-module')).toHaveText(`in ${INNER}`);

      await find(app, WORKERS);
      await expect(app.button('Dependents')).toBeVisible();
      for (const part of [page.locator('.report .step').first(), titles.first(), page.locator('.best .badge')])
        await expectWhollyInView(part);

      await app.button('Simulate').first().click();
      await expect(app.status).toHaveText('No cycles');
      expect(await mostLines(titles)).toBeLessThanOrEqual(2);
    });

    test('a link to a line reopens Source, with the reference and its file in view', async ({ app, page }) => {
      const tree = page.getByRole('navigation', { name: 'File tree' });
      await tree.getByRole('button', { name: 'part-0.tf' }).click();
      await app.button('Hide the left pane').click();
      await app.diagnosis.locator('.step').first().click();
      await expect(page.locator('.revealed').first()).toBeVisible();
      for (const piece of await page.locator('.revealed').all()) await expectWhollyInView(piece);
      await expect(tree.locator('[aria-current="true"]')).toHaveText('main.tf');
      await expectWhollyInView(tree.locator('[aria-current="true"]'));
    });
  });
}

test('a folder that was closed opens again for its file', async ({ app, page }) => {
  const tree = page.getByRole('navigation', { name: 'File tree' });
  await tree.getByRole('button', { name: 'modules/' }).click();
  await expect(tree.locator('[aria-current="true"]')).toHaveCount(0);
  await app.diagnosis.locator('.step').first().click();
  await expectWhollyInView(tree.locator('[aria-current="true"]'));
});

test('a file opens on its line of the cycle', async ({ app, page }) => {
  await app.upload('main.tf', `${'#\n'.repeat(200)}resource "a" "b" { c = a.d.id }\nresource "a" "d" { c = a.b.id }\n`);
  await expect(page.locator('.line-cycle').first()).toContainText('a.d.id');
  await expect(page.locator('.line-cycle').first()).toBeInViewport();
});

test('whole addresses come with a key or a button, and can be copied', async ({ app, page, context }) => {
  const loop = page.locator('.report .steps');
  await expect(loop).not.toContainText(`${INNER}.${WORKERS}`);
  await page.keyboard.press('w');
  await expect(loop).toContainText(`${INNER}.${WORKERS}`);
  await app.button('Whole addresses').click();
  await expect(loop).not.toContainText(`${INNER}.${WORKERS}`);

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await find(app, WORKERS);
  await app.button('Copy address').click();
  await expect(app.button('Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${INNER}.${WORKERS}`);
});

test('an impact leads with what is replaced, and folds what only waits', async ({ app, page }) => {
  await find(app, ROTATION);
  await app.button('What if replaced?').click();
  await expect(page.locator('.effects > summary')).toHaveText([
    'replaced 2',
    'changes, and may be replaced 8',
    'updated in place 1',
    'only waits 6',
  ]);
  await expectWhollyInView(app.button('terraform_data.restart'));
  await expect(app.button('terraform_data.bystander_0')).toBeHidden();
  await page.getByText('only waits 6').click();
  await expect(app.button('terraform_data.bystander_0')).toBeVisible();
  await expectAccessible(page);
});

test('Find counts further matches, clears a trace, and hands the focus to the picture', async ({ app, page }) => {
  await find(app, 'terraform_data.restart');
  await traceTo(app, ROTATION);
  await expect(app.diagnosis).toContainText(/Why .* waits for/);

  await page.getByRole('combobox', { name: 'Find by address' }).fill('data');
  await expectWhollyInView(page.getByRole('option', { name: '5 more' }));
  await expectAccessible(page);
  await page.getByRole('option', { name: 'audit_note' }).click();
  await expect(app.diagnosis).not.toContainText(/Why .* waits for/);
  await expect(app.picture()).toBeFocused();
});

test('a node’s buttons are one key from the picture, and one key leads back', async ({ app, page }) => {
  await find(app, ROTATION);
  await expect(app.picture()).toBeFocused();
  await app.button('Hide the right pane').click();
  await app.picture().press('a');
  await expect(app.button('Dependencies')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(app.picture()).toBeFocused();
  await expect(app.button('Dependencies')).toBeVisible();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Go to the buttons of what is selected');
});
