// Remakes the README's picture.
import { chromium } from '@playwright/test';
import { launchOptions } from './chromium.js';
import { serveBuilt } from './serve-built.js';

const [server, browser] = await Promise.all([serveBuilt(), chromium.launch(launchOptions())]);
const page = await browser.newPage({ viewport: { width: 1360, height: 720 }, deviceScaleFactor: 1.5 });
await page.goto(server.url);
await page.getByRole('button', { name: 'Mutual security groups' }).click();
await page.getByRole('img', { name: 'A picture of' }).waitFor();
await page.waitForTimeout(500);
await page.screenshot({ path: 'docs/screenshot.png' });
await browser.close();
server.stop();
