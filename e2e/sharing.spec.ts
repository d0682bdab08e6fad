import { readFileSync } from 'node:fs';
import { fromPermalink } from '../analysis/sharing/index.js';
import { MUTUAL_GROUPS } from '../testing/source.js';
import { appOn, expect, test } from './app.js';

const frozen = (name) => readFileSync(`web/share/frozen/${name}`, 'utf8');

test("a link reopens the simulation, and leaves the reader's draft alone", async ({ app, page }) => {
  await app.paste(MUTUAL_GROUPS);
  await app.button('Simulate').first().click();
  await expect(app.status).toHaveText('No cycles');
  const link = await app.permalink();
  await app.openExample('A clean configuration');
  await page.goto('about:blank');

  await page.goto(link);
  await expect(app.diagnosis).toContainText('Simulated. Before: 1 cycle.');
  await expect(app.diagnosis).toContainText('For existing infrastructure');
  await app.button('Apply').click();
  await app.button('Back to my draft').click();
  await expect(app.source).toContainText('aws_nat_gateway');
});

test('the dialog can share the structure alone', async ({ app, page }) => {
  await app.paste(`${MUTUAL_GROUPS}locals { password = "correct horse" }\n`);
  await app.button('Share').click();
  await page.getByLabel('Share structure only').check();
  const link = await page.getByRole('textbox', { name: 'Permalink' }).inputValue();
  expect([...fromPermalink(new URL(link).hash).files.values()].join()).not.toMatch(/horse|worker|aws/);
  await page.goto('about:blank');
  await page.goto(link);
  await expect(app.status).toHaveText('1 cycle');
});

test('a cut-off link names the cause', async ({ page }) => {
  await page.goto(`./${frozen('v1-permalink.txt').slice(0, 200)}`);
  await expect(page.getByRole('alert')).toContainText('damaged or cut off');
  await expect(appOn(page).source).toBeVisible();
});

for (const [what, open] of Object.entries({
  permalink: ({ page }) => page.goto(`./${frozen('v1-permalink.txt')}`),
  'saved diagnosis': ({ upload }) => upload('old.unknot.json', frozen('v1-diagnosis.unknot.json')),
  async draft({ page }) {
    await page.evaluate((text) => localStorage.setItem('unknot:draft', text), frozen('v1-draft.json'));
    await page.reload();
  },
})) {
  test(`a ${what} of format 1 opens whole`, async ({ app, page }) => {
    await open(app);
    await expect(app.diagnosis).toContainText('Simulated. Before: 2 cycles.');
    await expect(app.status).toHaveText('No cycles');
    await expect(page.getByLabel('Root')).toHaveValue('prod');
    await expect(app.button('Stop replacing aws_security_group.api')).toBeVisible();
    await expect(page.getByRole('group', { name: 'Selection' })).toContainText('aws_security_group.worker');
  });
}
