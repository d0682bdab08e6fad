import { statSync } from 'node:fs';
import type { Browser, Page } from '@playwright/test';

/** Milliseconds. A `longest` figure is the longest main-thread task, or 0 when none reached the browser's 50 ms. */
export interface Visit {
  readonly toDiagnosis: number;
  readonly toPicture: number;
  /** For each of several edits in a row. The first meets the coldest code. */
  readonly editsToDiagnosis: readonly number[];
  readonly longestLoading: number;
  readonly longestPanning: number;
  readonly longestTyping: number;
}

/** Leaves marks on the page's own clock, so that the time that it takes to drive the browser does not count. */
export const WATCH = `
  window.longest = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration))))
    .observe({ type: 'longtask' });
  for (const type of ['change', 'beforeinput']) addEventListener(type, () => performance.mark('start'), true);
  const watch = (name, selector, options) =>
    new MutationObserver(() => requestAnimationFrame(() => performance.mark(name))).observe(document.querySelector(selector), options);
  watch('diagnosis', '.status', { subtree: true, characterData: true });
  watch('picture', '.canvas', { attributeFilter: ['aria-label'] });
  window.timeUntil = (name) => new Promise((resolve, reject) => {
    setTimeout(reject, 120_000, new Error('No ' + name + ' came'));
    new PerformanceObserver((marks, observer) => {
      if (!marks.getEntriesByName(name).length) return;
      observer.disconnect();
      resolve(performance.measure('', 'start', name).duration);
    }).observe({ type: 'mark' });
  });`;

/** The milliseconds from what `act` does to each of the marks. Polling for them would take a core from the page. */
export async function timeUntil(page: Page, act: () => Promise<void>, ...marks: readonly string[]): Promise<number[]> {
  const times = Promise.all(marks.map((mark) => page.evaluate<number>(`timeUntil('${mark}')`)));
  await act();
  return times;
}

/** The longest task since the last call, once the page has come to rest. */
export async function longestTask(page: Page): Promise<number> {
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
  await page.waitForTimeout(1200);
  return page.evaluate<number>('performance.clearMarks(); [longest, (longest = 0)][0]');
}

export async function pan(page: Page): Promise<void> {
  const { x = 0, y = 0 } = (await page.locator('.canvas').boundingBox()) ?? {};
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 400, y + 300, { steps: 25 });
  await page.mouse.up();
}

/** Opens a folder or a file in a new profile, then pans, edits and types. */
export async function visit(browser: Browser, url: string, path: string): Promise<Visit> {
  const isFolder = statSync(path).isDirectory();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  await page.goto(url, { waitUntil: 'networkidle' });
  await page.evaluate(WATCH);
  const open = (): Promise<void> => page.getByLabel(isFolder ? 'Open a folder' : 'Open files').setInputFiles(path);
  const [toDiagnosis = NaN, toPicture = NaN] = await timeUntil(page, open, 'diagnosis', 'picture');
  const longestLoading = await longestTask(page);
  await pan(page);
  const longestPanning = await longestTask(page);

  await page.getByRole('textbox', { name: 'Source' }).focus();
  const editsToDiagnosis = [];
  let longestEditing = 0;
  for (const name of isFolder ? ['a', 'b', 'c', 'd', 'e'] : []) {
    const line = `resource "terraform_data" "added_by_benchmark_${name}" {}\n`;
    editsToDiagnosis.push(...(await timeUntil(page, () => page.keyboard.insertText(line), 'diagnosis')));
    longestEditing = Math.max(longestEditing, await longestTask(page));
  }
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.type('# typed at an ordinary pace', { delay: 90 });
  const longestTyping = Math.max(longestEditing, await longestTask(page));
  await page.close();
  return { toDiagnosis, toPicture, editsToDiagnosis, longestLoading, longestPanning, longestTyping };
}
