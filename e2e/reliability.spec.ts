import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { serveBuilt } from '../scripts/serve-built.js';
import { MUTUAL_GROUPS } from '../testing/source.js';
import { appOn, expect, test } from './app.js';

test('the draft survives a reload', async ({ app, page }) => {
  await app.paste(MUTUAL_GROUPS);
  await page.reload();
  await expect(app.status).toHaveText('1 cycle');
});

for (const [state, sabotage] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  },
  blocked: () =>
    void Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('', 'SecurityError');
      },
    }),
})) {
  test(`${state} storage is reported, and the draft can be saved`, async ({ page }) => {
    await page.addInitScript(sabotage);
    await page.goto('./');
    const app = appOn(page);
    await app.paste(MUTUAL_GROUPS);
    await expect(page.getByRole('alert')).toContainText('full or blocked');
    expect(JSON.parse(await app.download('Save all, unmasked')).files).toEqual([['main.tf', MUTUAL_GROUPS]]);
  });
}

test('a second tab takes no draft without a word', async ({ app, page, context }) => {
  await app.paste(MUTUAL_GROUPS);
  await page.waitForFunction(() => localStorage.getItem('unknot:draft'));
  const other = appOn(await context.newPage());
  await other.page.goto('./');
  await other.openExample('A clean configuration');
  await expect(page.getByRole('alert')).toContainText('Another tab');
  await app.button("Keep this tab's").click();
  await other.button('Load the other').click();
  await expect(other.status).toHaveText('1 cycle');
});

test('workers that have died are started again', async ({ app, page }) => {
  await app.paste(MUTUAL_GROUPS);
  await expect(app.picture('2 nodes')).toBeVisible();
  await expect.poll(() => page.workers()).toHaveLength(3);
  await Promise.all(
    page
      .workers()
      .map((worker) =>
        Promise.all([worker.waitForEvent('close'), worker.evaluate(() => void setTimeout(() => close()))]),
      ),
  );
  await app.openExample('A clean configuration');
  await expect(app.status).toHaveText('No cycles');
  await expect(app.picture('6 nodes')).toBeVisible();
});

test('the site works from a sub-path of a static host', async ({ page }) => {
  const files = sirv('dist');
  const host = createServer(files);
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const app = appOn(page);
  await page.goto(`http://127.0.0.1:${host.address().port}/web/`);
  await app.paste(MUTUAL_GROUPS);
  await expect(app.picture('2 nodes')).toBeVisible();
  await app.openExample('A DOT file');
  await expect(app.diagnosis).toContainText('Needs a decision');
  expect(await app.permalink()).toContain('/web/#v3:');
  host.close();
});

test('`unknot PATH` opens with PATH loaded', async ({ page }) => {
  const server = await serveBuilt(['cases/cycles/aws-sg-mutual-ingress/config']);
  try {
    await page.goto(server.url);
    await expect(appOn(page).status).toHaveText('1 cycle');
  } finally {
    server.stop();
  }
});

test('a draft that cannot be stored survives a visit to a link', async ({ app, page }) => {
  await app.openExample('A clean configuration');
  const link = await app.permalink();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await app.source.fill(MUTUAL_GROUPS);
  await page.goto(link);
  await app.button('Back to my draft').click();
  await expect(app.source).toContainText('aws_security_group');
});

test('each Undo can be redone, with what was typed', async ({ app }) => {
  await app.openExample('A clean configuration');
  await app.openExample('Mutual security groups');
  await app.button('Simulate').first().click();
  await app.button('Apply').click();
  await app.paste('# about Error: Cycle: a.b, a.c\n');
  for (const name of ['Undo', 'Undo', 'Redo', 'Redo']) await app.button(name).click();
  await expect(app.source).toContainText('# about Error: Cycle');
});
