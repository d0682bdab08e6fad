import type { Locator } from '@playwright/test';
import { LONG_NAMES } from '../testing/long-names.js';
import { expect, zipOf, type appOn } from './app.js';

type App = ReturnType<typeof appOn>;

export async function openLongNames(app: App): Promise<void> {
  await app.upload('root.zip', zipOf(LONG_NAMES));
  await expect(app.status).toHaveText('1 cycle');
}

export async function find({ page }: App, query: string): Promise<void> {
  await page.getByRole('combobox', { name: 'Find by address' }).fill(query);
  await page.keyboard.press('Enter');
}

export async function traceTo({ page }: App, query: string): Promise<void> {
  await page.getByRole('combobox', { name: 'Why does it wait for…' }).fill(query);
  await page.keyboard.press('Enter');
}

/** The most lines that any of these takes. */
export function mostLines(elements: Locator): Promise<number> {
  return elements.evaluateAll((all) =>
    Math.max(...all.map((each) => Math.round(each.clientHeight / parseFloat(getComputedStyle(each).lineHeight)))),
  );
}

/** Nothing that scrolls or clips hides any of it. */
export const expectWhollyInView = (element: Locator): Promise<void> => expect(element).toBeInViewport({ ratio: 0.99 });
