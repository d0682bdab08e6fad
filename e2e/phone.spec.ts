import { INNER, ROTATION, WORKERS } from '../testing/long-names.js';
import { expect, test } from './app.js';
import { expectAccessible } from './axe.js';
import { expectWhollyInView, find, mostLines, openLongNames, traceTo } from './long-names.js';

const tabs = (page) => page.getByRole('navigation', { name: 'Panes' });
const turnTo = (page, name) => tabs(page).getByRole('button', { name }).tap();
const expectTab = (page, name) => expect(tabs(page).locator('[aria-current="true"]')).toHaveText(name);

for (const width of [390, 320]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height: 700 }, hasTouch: true });
    test.beforeEach(({ app }) => openLongNames(app));

    test('the header and the titles fit', async ({ app, page }) => {
      for (const button of await page.getByRole('banner').locator('.button:visible').all())
        await expectWhollyInView(button);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      expect(await mostLines(app.diagnosis.locator('.title'))).toBeLessThanOrEqual(2);
      await expectAccessible(page);
    });

    test('a tap neither moves nor covers its node', async ({ app, page }) => {
      await app.button('Draw it').tap();
      await expectTab(page, 'Graph');
      const node = page.locator(`[data-node="${INNER}.${WORKERS}"]`);
      await expect(node).toBeVisible();
      const stage = await page.locator('.stage').boundingBox();
      await node.tap();
      await expectWhollyInView(app.button('Details'));
      expect(await page.locator('.stage').boundingBox()).toEqual(stage);
      await expectWhollyInView(node);
      await expectAccessible(page);
    });

    test('each answer turns to the tab that shows it', async ({ app, page }) => {
      await app.diagnosis.locator('.step').first().tap();
      await expectTab(page, 'Source');
      await expectWhollyInView(page.locator('.revealed').first());

      await turnTo(page, 'Graph');
      await find(app, 'terraform_data.restart');
      await app.button('Details').tap();
      await app.button('Dependencies').tap();
      await expectTab(page, 'Graph');

      await app.button('Details').tap();
      await traceTo(app, 'audit_note');
      await expect(app.diagnosis).toContainText('does not wait for');
      await expectTab(page, 'Diagnosis');
      await traceTo(app, ROTATION);
      await expectTab(page, 'Graph');

      await find(app, ROTATION);
      await app.button('Details').tap();
      await app.button('What if replaced?').tap();
      await expectWhollyInView(page.getByText('replaced 2'));
      await app.button('See it in the graph').tap();
      await expectTab(page, 'Graph');

      await turnTo(page, 'Diagnosis');
      await app.button('Simulate').first().tap();
      await expect(app.status).toHaveText('No cycles');
      await expectWhollyInView(app.button('Apply'));
    });
  });
}
