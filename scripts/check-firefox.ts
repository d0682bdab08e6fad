// Takes paste, simulate, share, the map and a DOT upload through Firefox, over WebDriver BiDi. Needs Firefox on PATH.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { launch, type Page } from 'puppeteer-core';
import which from 'which';
import { serveBuilt } from './serve-built.js';

const EXAMPLES = 'web/session/examples';
const executablePath = which.sync('firefox-esr', { nothrow: true }) ?? which.sync('firefox');

const press = (page: Page, label: string): Promise<void> =>
  page.locator(`::-p-xpath(//button[normalize-space()="${label}"])`).click();

async function expectShown(page: Page, step: string, status: string, node: string): Promise<void> {
  await page.waitForSelector(`::-p-xpath(//*[@role="status"][normalize-space()="${status}"])`);
  await page.waitForSelector(`svg.canvas [data-node*="${node}"]`, { visible: true });
  console.log(`${step}: ${status}`);
}

async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.locator('[role="textbox"][aria-label="Source"]').click();
  await page.keyboard.down('Control');
  await page.keyboard.press('v');
  await page.keyboard.up('Control');
}

async function selectAllOnMap(page: Page): Promise<void> {
  const map = await page.waitForSelector('.map[aria-busy="false"]');
  const { x = 0, y = 0, width = 0, height = 0 } = (await map?.boundingBox()) ?? {};
  await page.keyboard.down('Shift');
  await page.mouse.move(x + 20, y + 4);
  await page.mouse.down();
  await page.mouse.move(x + width - 20, y + height - 4, { steps: 5 });
  await page.mouse.up();
  await page.keyboard.up('Shift');
  const count = await page.waitForSelector('.selection-bar strong');
  console.log(`Map: ${await count?.evaluate(({ textContent }) => textContent)}`);
}

const server = await serveBuilt();
const browser = await launch({
  browser: 'firefox',
  executablePath,
  defaultViewport: { width: 1440, height: 900 },
  extraPrefsFirefox: { 'dom.events.testing.asyncClipboard': true },
});

async function open(url: string): Promise<Page> {
  const page = await browser.newPage();
  page.on('pageerror', (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  await page.goto(url);
  return page;
}

try {
  const page = await open(server.url);
  await paste(page, readFileSync(`${EXAMPLES}/security-groups/main.tf`, 'utf8'));
  await expectShown(page, 'Paste', '1 cycle', 'worker');

  await press(page, 'Simulate');
  await expectShown(page, 'Simulate', 'No cycles', 'ingress_rule');

  await press(page, 'Share');
  const box = await page.waitForSelector('dialog [readonly]');
  const filled = await page.waitForFunction((input) => (input as HTMLInputElement).value, {}, box);
  const link = String(await filled.jsonValue());
  const reader = await open(link);
  await expectShown(reader, 'Link', 'No cycles', 'ingress_rule');

  const picker = await reader.$('input[type="file"]:not([webkitdirectory])');
  await picker?.uploadFile(resolve(EXAMPLES, 'dot/graph.dot'));
  await expectShown(reader, 'DOT', '1 cycle', '.');

  await press(reader, 'Map');
  await selectAllOnMap(reader);
  if (process.argv[2]) await reader.screenshot({ path: process.argv[2] });
} finally {
  await browser.close();
  server.stop();
}
