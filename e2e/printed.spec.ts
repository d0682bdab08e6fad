import { SAMPLES } from '../testing/printed-samples.js';
import { VALUE } from '../testing/printed.js';
import { appOn, expect, test } from './app.js';
import { anywhere, linked } from './stored.js';

/** What the Diagnosis pane says of each text alone, and what only the source adds. */
const SAID = {
  'an error': { alone: 'for_each', beside: 'random_id.subnet' },
  'a text plan': { alone: '3 changes, with 2 replacements', beside: '1 change causes 2 replacements' },
  'a log': { alone: '8 s', beside: 'depends_on' },
};

for (const [name, { source, text }] of Object.entries(SAMPLES)) {
  const { alone, beside } = SAID[name];

  test(`${name} goes from a paste to a link without its values`, async ({ app, page, context }) => {
    await app.paste(text);
    await expect(app.diagnosis).toContainText(alone);
    await expect(app.status).toHaveText('Cannot tell');
    await expect(page.getByRole('note')).toContainText('Values were dropped');
    await app.paste(source);
    await expect(app.status).toHaveText('No cycles');
    await expect(app.diagnosis).toContainText(beside);
    expect(await page.content()).not.toContain(VALUE);

    await page.reload();
    await expect(app.diagnosis).toContainText(beside);
    const link = await app.permalink();
    expect((await anywhere(page)) + linked(link)).not.toContain(VALUE);
    const reader = appOn(await context.newPage());
    await reader.page.goto(link);
    await expect(reader.diagnosis).toContainText(beside);
    expect(linked(link)).toContain('printed.json');
  });

  test(`${name} leaves the source on show, however often it is pasted`, async ({ app }) => {
    await app.paste(source);
    await app.paste(text);
    await app.paste(text);
    await expect(app.diagnosis).toContainText(beside);
    await expect(app.source).toContainText(source.split('\n')[0]);
    expect(linked(await app.permalink())).not.toContain('printed-2.json');
  });
}

test('a change in a text plan draws its chain on the source’s graph', async ({ app, page }) => {
  const { source, text } = SAMPLES['a text plan'];
  await app.paste(source);
  await app.upload('plan.txt', text);
  await expect(page.locator('[data-node="terraform_data.server"]')).toContainText('replace');
  await app.diagnosis.getByTitle('Draw its chain of causes').filter({ hasText: 'record' }).click();
  await expect(page.locator('[data-node]')).toHaveCount(2);
  await expect(page.locator('[data-edge]')).toHaveCount(1);
});

for (const [title, said] of [
  ['Invalid for_each', 'aws_subnet.private'],
  ['A plan as text', '1 change causes 4 replacements'],
  ['The log of a slow apply', '4 min 34 s'],
]) {
  test(`the example "${title}" opens on its answer`, async ({ app }) => {
    await app.openExample(title);
    await expect(app.diagnosis).toContainText(said);
  });
}

test('the empty page takes a paste with no click before it', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await expect(app.status).toHaveText('Nothing loaded');
  await page.evaluate((text) => navigator.clipboard.writeText(text), SAMPLES['a log'].text);
  await page.keyboard.press('ControlOrMeta+v');
  await expect(app.diagnosis).toContainText('The apply took 8 s');
});

test('the middle of an error is read where it is all that was pasted', async ({ app }) => {
  await app.paste('Kubernetes cluster unreachable: invalid configuration');
  await expect(app.diagnosis).toContainText('A provider is not configured');
});

test('texts that are pasted faster than they are read are all kept', async ({ app }) => {
  await app.source.focus();
  await app.source.evaluate(
    (element, texts) => {
      for (const text of texts) {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', text);
        element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
      }
    },
    Object.values(SAMPLES).map(({ text }) => text),
  );
  for (const { alone } of Object.values(SAID)) await expect(app.diagnosis).toContainText(alone);
});
