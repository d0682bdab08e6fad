import { existsSync } from 'node:fs';
import { chromium, type LaunchOptions } from '@playwright/test';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The `CHROMIUM_PATH` setting, a browser on PATH, or Playwright's own download. */
export function findChromium(): string | undefined {
  const candidates = [
    process.env.CHROMIUM_PATH,
    ...NAMES.map((name) => which.sync(name, { nothrow: true })),
    chromium.executablePath(),
  ];
  return candidates.find((path): path is string => !!path && existsSync(path));
}

export function launchOptions(): LaunchOptions {
  return { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] };
}
