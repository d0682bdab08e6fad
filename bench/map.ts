import type { Browser, Page } from '@playwright/test';
import { longestTask, pan, timeUntil, WATCH } from './page.js';

/** Milliseconds. */
export interface MapVisit {
  /** From the click on Map to the frame after the last one that adds to it. Loading Cytoscape is part of that. */
  readonly toMap: number;
  readonly longestOpening: number;
  readonly longestPanningFar: number;
  readonly longestPanningNear: number;
}

const WATCH_MAP = `
  addEventListener('click', () => performance.mark('start'), true);
  new MutationObserver(() => document.querySelector('.map[aria-busy="false"]') && requestAnimationFrame(() => performance.mark('map')))
    .observe(document.querySelector('.stage'), { subtree: true, attributeFilter: ['aria-busy'] });`;

const PANS = 3;

/** Find turns to a node at the zoom at which names can be read. Variables stand closest together. */
async function turnToVariable(page: Page): Promise<void> {
  await page.getByLabel('Find by address').fill('var.');
  await page.keyboard.press('Enter');
  await page.getByRole('group', { name: 'Selection' }).waitFor();
}

async function longestPanning(page: Page): Promise<number> {
  for (let i = 0; i < PANS; i++) await pan(page);
  return longestTask(page);
}

/** Opens a file in a new profile, then its map, and pans that from afar and from near. */
export async function visitMap(browser: Browser, url: string, path: string): Promise<MapVisit> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  await page.goto(url, { waitUntil: 'networkidle' });
  await page.evaluate(WATCH);
  await timeUntil(page, () => page.getByLabel('Open files').setInputFiles(path), 'picture');
  await longestTask(page);

  await page.evaluate(WATCH_MAP);
  const [toMap = NaN] = await timeUntil(
    page,
    () => page.getByRole('button', { name: 'Map', exact: true }).click(),
    'map',
  );
  const longestOpening = await longestTask(page);
  const longestPanningFar = await longestPanning(page);
  await turnToVariable(page);
  await longestTask(page);
  const longestPanningNear = await longestPanning(page);
  await page.close();
  return { toMap, longestOpening, longestPanningFar, longestPanningNear };
}
