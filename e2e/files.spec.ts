// Files in the page: what is refused, and what the downloads hold.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { MUTUAL_GROUPS } from '../testing/source.js';
import { expect, test, zipOf } from './app.js';

async function giveName({ button, page }, action, path) {
  await button(action).click();
  await page.getByLabel('File name').fill(path);
  await page.keyboard.press('Enter');
}

test('the patch for text that was pasted with CRLF applies to that file', async ({ app }, testInfo) => {
  const text = MUTUAL_GROUPS.replaceAll('\n', '\r\n');
  await app.paste(text);
  await app.button('Simulate').first().click();
  const input = await app.download('Download patch');
  const cwd = testInfo.outputPath('repository');
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'main.tf'), text);
  execFileSync('git', ['init', '--quiet'], { cwd });
  execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], { cwd, input });
  const patched = readFileSync(join(cwd, 'main.tf'), 'utf8');
  expect(patched).toContain('ingress_rule');
  expect(patched).not.toMatch(/[^\r]\n/);
});

test('a zip says which files to delete', async ({ app }) => {
  await app.upload('infra.zip', zipOf({ 'main.tf': MUTUAL_GROUPS, 'old.tf': 'locals {}' }));
  await expect(app.status).toHaveText('1 cycle');
  await giveName(app, 'Rename this file', 'groups.tf');
  await expect(app.diagnosis).toContainText('If you take the zip, delete it yourself');
  const files = unzipSync(await app.download('Download zip'));
  expect(Object.keys(files).sort()).toEqual(['DELETE-THESE-FILES.txt', 'groups.tf']);
  expect(strFromU8(files['DELETE-THESE-FILES.txt'])).toMatch(/\nmain\.tf\n$/);
});

test('a file that is named like a folder is refused', async ({ app, page }) => {
  await app.upload('infra.zip', zipOf({ 'main.tf': MUTUAL_GROUPS, 'modules/net/main.tf': 'locals {}' }));
  await expect(app.status).toHaveText('1 cycle');
  await giveName(app, 'Add a file', 'modules');
  await expect(page.getByRole('alert')).toContainText('is a folder');
});

test('Fix all names the fix that it leaves, and takes it when asked', async ({ app, page }) => {
  const risky = readFileSync('cases/expected/sameness/risky-fix-needs-asking/files/main.tf', 'utf8');
  await app.paste(risky + MUTUAL_GROUPS);
  await expect(app.diagnosis).toContainText(/moves.state/i);
  await app.button('Fix all').click();
  await expect(page.getByText('Fix all keeps to safe fixes')).toBeVisible();
  await expect(app.status).toHaveText('1 cycle');
  await app.button('Simulate it too').click();
  await expect(app.status).toHaveText('No cycles');
});
