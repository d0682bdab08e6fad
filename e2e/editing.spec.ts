import { devices } from '@playwright/test';
import { MUTUAL_GROUPS } from '../testing/source.js';
import { expect, test } from './app.js';

const storedText = (page) =>
  page.evaluate(() => {
    dispatchEvent(new Event('pagehide'));
    return JSON.parse(localStorage.getItem('unknot:draft')).files[0][1];
  });

for (const [name, userAgent] of [
  ['a desktop', devices['Desktop Chrome'].userAgent],
  ['a phone', devices['Pixel 7'].userAgent],
]) {
  test.describe(`on ${name}`, () => {
    test.use({ userAgent });

    test('dictated lines replace the selection once, and typing goes on after them', async ({ app, page }) => {
      await app.source.focus();
      await page.keyboard.insertText('# one\n# two\n# three');
      for (const key of ['ArrowUp', 'Home', 'Shift+End']) await page.keyboard.press(key);
      await page.keyboard.insertText('locals {\n  a = 1\n');
      await page.keyboard.type('}');
      await expect(app.status).toHaveText('No cycles');
      expect(await storedText(page)).toBe('# one\nlocals {\n  a = 1\n}\n# three');
    });
  });
}

test('dictated lines replace all of a file that is longer than the screen, and can be undone', async ({
  app,
  page,
}) => {
  const long = `${'# a line\r\n'.repeat(3000)}locals { a = 1 }\r\n`;
  await app.upload('main.tf', long);
  await expect(app.status).toHaveText('No cycles');
  await app.source.fill(MUTUAL_GROUPS);
  await expect(app.status).toHaveText('1 cycle');
  expect(await storedText(page)).toBe(MUTUAL_GROUPS.replaceAll('\n', '\r\n'));
  await app.button('Undo').click();
  expect(await storedText(page)).toBe(long);
});

test('a mark comes back when its line is typed over with the same fault, and goes when that is mended', async ({
  app,
  page,
}) => {
  const marks = page.locator('.cm-lintRange-error');
  await app.paste('locals {\n  a = = 1\n}\n');
  await expect(marks).toHaveCount(1);
  await app.source.fill('locals {\n  b = = 2\n}\n');
  await expect(page.locator('.cm-line', { hasText: 'b =' }).locator(marks)).toHaveCount(1);
  await app.source.fill('locals {\n  b = 2\n}\n');
  await expect(app.status).toHaveText('No cycles');
  await expect(marks).toHaveCount(0);
});

test('only a long wait shows progress and greys the fixes', async ({ app, page }) => {
  await page.clock.install();
  await app.paste(MUTUAL_GROUPS);
  const simulate = app.button('Simulate').first();
  await expect(simulate).toBeEnabled();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  // The engine hears nothing more, so its work lasts as long as the test likes.
  await page.evaluate(() => (Worker.prototype.postMessage = () => undefined));
  await page.keyboard.type('#');
  await expect(simulate).toBeDisabled();
  await expect(simulate).toHaveCSS('opacity', '1');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await page.clock.runFor(500);
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect(simulate).not.toHaveCSS('opacity', '1');
});
