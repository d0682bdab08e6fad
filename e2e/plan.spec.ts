import { unzipSync } from 'fflate';
import { fromPermalink } from '../analysis/sharing/index.js';
import { planBytes, SECRET } from '../testing/plans.js';
import { appOn, expect, test } from './app.js';
import { expectReadable } from './drawing.js';

const PLAN = planBytes('removed-listener');
const textIn = (link) => [...fromPermalink(new URL(link).hash).files].flat().join('\n');

test('a plan goes from drop to link without its secret', async ({ app, page, context }) => {
  expect(String(Buffer.concat(Object.values(unzipSync(PLAN))))).toContain(SECRET);
  await app.drop(page.getByRole('region', { name: 'Graph' }), 'anything.bin', PLAN);
  await expect(app.status).toHaveText('1 cycle');
  await expect(app.diagnosis).toContainText('-target=terraform_data.old_listener');
  await expectReadable(page);
  await app.button('Simulate').first().click();
  await expect(app.status).toHaveText('No cycles');

  const link = await app.permalink();
  const shown = [textIn(link), await page.content()];
  for (const label of ['This view as SVG', 'This view as DOT', 'This view as Mermaid', 'The diagnosis as Markdown']) {
    await app.button('Export').click();
    shown.push(String(await app.download(label)));
  }
  await page.reload();
  await expect(app.status).toHaveText('No cycles');
  const stored = await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  expect(stored).toContain('old_listener');
  expect([...shown, stored].join('\n')).not.toContain(SECRET);

  const reader = appOn(await context.newPage());
  await reader.page.goto(link);
  await expect(reader.diagnosis).toContainText('Before: 1 cycle');
});

test('the structure of a plan is shared without its names', async ({ app, page, context }) => {
  await app.upload('tfplan', PLAN);
  await expect(app.status).toHaveText('1 cycle');
  await app.button('Share').click();
  const box = page.getByRole('textbox', { name: 'Permalink' });
  const whole = await box.inputValue();
  await page.getByLabel(/structure only/i).check();
  await expect(box).not.toHaveValue(whole);
  await expect(box).toHaveValue(/#v/);
  const link = await box.inputValue();
  expect(textIn(link)).not.toMatch(/listener|target_group/);
  const reader = appOn(await context.newPage());
  await reader.page.goto(link);
  await expect(reader.status).toHaveText('1 cycle');
});

test('a cut-off plan replaces nothing', async ({ app, page }) => {
  await app.paste('locals { kept = 1 }');
  await app.upload('tfplan', PLAN.subarray(0, 900));
  await expect(page.getByRole('alert')).toContainText('cut off');
  await expect(app.source).toContainText('kept');
});
