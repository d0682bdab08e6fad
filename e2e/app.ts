import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { serveBuilt } from '../scripts/serve-built.js';

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

/** The page by its stable accessible names. */
export function appOn(page) {
  const source = page.getByRole('textbox', { name: 'Source' });
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    page,
    source,
    button,
    status: page.getByRole('status'),
    diagnosis: page.getByRole('region', { name: 'Diagnosis' }),
    picture: (nodes = '') => page.getByRole('img', { name: `A picture of ${nodes}` }),
    async paste(text) {
      await source.focus();
      await source.evaluate((element, pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', pasted);
        element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
      }, text);
    },
    upload: (name, content) =>
      page
        .getByLabel('Open files')
        .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) }),
    async drop(target, name, bytes) {
      const dataTransfer = await page.evaluateHandle(
        ([fileName, content]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(content)], fileName));
          return transfer;
        },
        [name, [...bytes]],
      );
      await target.dispatchEvent('drop', { dataTransfer });
    },
    async openExample(title) {
      await button('Examples').click();
      await page.getByRole('banner').getByRole('button', { name: title }).click();
    },
    async permalink() {
      await button('Share').click();
      const link = await page.getByRole('textbox', { name: 'Permalink' }).inputValue();
      await button('Close').click();
      return link;
    },
    async download(label) {
      const [download] = await Promise.all([page.waitForEvent('download'), button(label).click()]);
      return readFileSync(await download.path());
    },
  };
}

/** Every test fails on a console error, or on a request that is not for the app's own files. */
export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serveBuilt();
      await use(server);
      server.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ server }, use) => use(server.url),
  context: async ({ context }, use) => {
    const faults = [];
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('request', (request) => {
      const url = request.url();
      const isReadOrSave = request.method() === 'GET' || url.endsWith('/save');
      if (!isReadOrSave || !/^(blob:)?http:\/\/127\.0\.0\.1:\d+\/[^?]*$/.test(url)) faults.push(url);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
  app: async ({ page }, use) => {
    await page.goto('./');
    await use(appOn(page));
  },
});

export { expect };
