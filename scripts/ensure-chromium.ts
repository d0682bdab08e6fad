import { spawnSync } from 'node:child_process';
import { findChromium } from './chromium.js';

const run = (command: string): unknown =>
  spawnSync(command, {
    shell: true,
    stdio: 'inherit',
    timeout: 900_000,
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });

if (!findChromium()) run('playwright install chromium --no-shell');
if (!findChromium() && process.getuid?.() === 0)
  run('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium');
if (!findChromium()) {
  console.error('The browser tests need Chromium. Install it, or set CHROMIUM_PATH to where it is.');
  process.exitCode = 1;
}
