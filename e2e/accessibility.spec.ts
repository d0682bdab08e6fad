import { expect, test } from './app.js';
import { expectAccessible } from './axe.js';

for (const colorScheme of ['light', 'dark']) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test('no serious violation from the empty page to the link', async ({ app, page }) => {
      await expect(app.status).toHaveText('Nothing loaded');
      await expectAccessible(page);
      await app.openExample('What a replacement changes');
      await expect(app.diagnosis).toContainText('read deferred');
      await expectAccessible(page);
      await app.openExample('Mutual security groups');
      await expect(app.status).toHaveText('1 cycle');
      await expectAccessible(page);
      await app.button('Simulate').first().click();
      await expect(app.status).toHaveText('No cycles');
      await expectAccessible(page);
      await app.button('Share').click();
      await expect(app.button('Copy link')).toBeVisible();
      await expectAccessible(page);
    });
  });
}

test.describe('phone', () => {
  test.use({ viewport: { width: 375, height: 720 } });

  test('the panes are tabs, and nothing scrolls sideways', async ({ app, page }) => {
    await app.openExample('Mutual security groups');
    for (const [tab, content] of Object.entries({
      Diagnosis: app.status,
      Graph: app.picture('3 nodes'),
      Source: app.source,
    })) {
      await page.getByRole('navigation', { name: 'Panes' }).getByRole('button', { name: tab }).click();
      await expect(content).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
      await expectAccessible(page);
    }
  });
});
