// Remakes the README's pictures.
import { chromium } from '@playwright/test';
import { launchOptions } from './chromium.js';
import { serveBuilt } from './serve-built.js';

const [server, browser] = await Promise.all([serveBuilt(), chromium.launch(launchOptions())]);
const PICTURES = {
  'docs/screenshot.png': ['Mutual security groups', 720],
  'docs/stack.png': ['A web stack', 900],
} as const;

for (const [path, [example, height]] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport: { width: 1440, height }, deviceScaleFactor: 1.5 });
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('banner').getByRole('button', { name: example }).click();
  await page.getByRole('img', { name: 'A picture of' }).waitFor();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(2000);
  await page.screenshot({ path });
}
await browser.close();
server.stop();
