import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { serveBuilt } from '../scripts/serve-built.js';
import { MUTUAL_GROUPS } from '../testing/source.js';
import { appOn, test as base, expect, zipOf } from './app.js';

const CLEAN = 'resource "terraform_data" "a" {}\n';

const test = base.extend({
  /** Writes a repository, and opens `unknot FOLDER` on a folder of it. */
  async served({ page }, use, testInfo) {
    const top = testInfo.outputPath('repository');
    const write = (path, text) => {
      mkdirSync(dirname(join(top, path)), { recursive: true });
      writeFileSync(join(top, path), text);
    };
    let server;
    write('.git/HEAD', '');
    await use({
      ...appOn(page),
      top,
      write,
      remove: (path) => rmSync(join(top, path), { recursive: true }),
      read: (path) => readFileSync(join(top, path), 'utf8'),
      async open(folder, files) {
        for (const [path, text] of Object.entries(files)) write(path, text);
        server = await serveBuilt([join(top, folder)]);
        await page.goto(server.url);
        return server.url;
      },
    });
    await page.goto('about:blank');
    server?.stop();
  },
});

test('a module above the folder and a linked file are served', async ({ served }) => {
  served.write('common/groups.tf', MUTUAL_GROUPS);
  served.write('live/main.tf', 'module "x" { source = "../modules/x" }\n');
  symlinkSync('../common/groups.tf', join(served.top, 'live/groups.tf'));
  await served.open('live', { 'modules/x/main.tf': MUTUAL_GROUPS });
  await expect(served.status).toHaveText('2 cycles');
});

test('opens on the worst root, and follows the disk', async ({ served, page }) => {
  await served.open('.', { 'a/main.tf': CLEAN, 'b/main.tf': MUTUAL_GROUPS });
  await expect(page.getByLabel('Root')).toHaveValue('b');
  await page.locator('[data-node="aws_security_group.api"]').click();
  served.write('b/main.tf', MUTUAL_GROUPS.replace('aws_security_group.api.id', ''));
  await expect(served.status).toHaveText('No cycles');
  await expect(page.getByLabel('Root')).toHaveValue('b');
  await expect(page.getByRole('group', { name: 'Selection' })).toContainText('aws_security_group.api');
});

test('typed text outlives a change on disk and a reload, until the user decides', async ({ served, page }) => {
  page.on('dialog', (dialog) => dialog.accept());
  await served.open('.', { 'main.tf': CLEAN });
  await expect(served.status).toHaveText('No cycles');
  await served.source.fill('locals { typed = 1 }');
  served.write('main.tf', 'locals { on_disk = 1 }\n');
  await expect(served.button('Keep my text')).toBeVisible();
  await page.reload();
  await expect(served.source).toContainText('typed');
  await served.button('Load from disk').click();
  await expect(served.source).toContainText('on_disk');
});

test('a conflict shows the difference, and Undo brings back the text that gave way', async ({ served, page }) => {
  await served.open('.', { 'main.tf': CLEAN });
  await expect(served.status).toHaveText('No cycles');
  await served.source.fill('locals { typed = 1 }');
  served.write('main.tf', 'locals { on_disk = 1 }\n');
  await expect(page.locator('.notice', { hasText: 'changed on disk' })).toContainText(/on_disk.*typed/s);
  await served.button('Load from disk').click();
  served.write('main.tf', 'locals { later = 1 }\n');
  await expect(served.source).toContainText('later');
  await served.button('Undo').click();
  await expect(served.source).toContainText('typed');
});

test('a path does not shift when a branch drops the call that led out of the folder', async ({ served, page }) => {
  const call = 'module "m" { source = "../modules/m" }\n';
  await served.open('infra', { 'infra/main.tf': call + MUTUAL_GROUPS, 'modules/m/main.tf': CLEAN });
  await served.button('Simulate').first().click();
  await served.button('Apply').click();
  served.write('infra/main.tf', MUTUAL_GROUPS);
  await served.button('Keep my text').click();
  await served.button('Save to disk').click();
  await expect(page.getByText('Saved 1 file to disk.')).toBeVisible();
  expect(served.read('infra/main.tf')).toContain('ingress_rule');
  expect(existsSync(join(served.top, 'infra/infra'))).toBe(false);
});

for (const [folder, whileGone] of [
  ['infra', 'is not on disk now'],
  ['modules', 'is missing'],
]) {
  test(`${folder}/ is followed after a branch without it`, async ({ served, page }) => {
    const files = { 'infra/main.tf': 'module "m" { source = "../modules/m" }\n', 'modules/m/main.tf': CLEAN };
    await served.open('infra', files);
    await expect(served.status).toHaveText('No cycles');
    served.remove(folder);
    await expect(page.getByText(whileGone).first()).toBeVisible();
    for (const [path, text] of Object.entries(files)) if (path.startsWith(folder)) served.write(path, text);
    await expect(page.getByText(whileGone)).toHaveCount(0);
    served.write(folder === 'infra' ? 'infra/main.tf' : 'modules/m/main.tf', MUTUAL_GROUPS);
    await expect(served.status).toHaveText('1 cycle');
  });
}

test('a Terragrunt repository opens on its loop, and a unit on that loop says so', async ({ served, page }) => {
  const unit = (other) => `dependency "${other}" { config_path = "../${other}" }\n`;
  await served.open('.', {
    'alone/terragrunt.hcl': '',
    'alone/main.tf': CLEAN,
    'app/terragrunt.hcl': unit('db'),
    'app/main.tf': CLEAN,
    'db/terragrunt.hcl': unit('app'),
    'db/main.tf': CLEAN,
  });
  await expect(served.status).toHaveText('1 cycle');
  await page.getByLabel('Root').selectOption('alone');
  await expect(served.status).toHaveText('No cycles');
  await page.getByLabel('Root').selectOption('app');
  await expect(served.status).toHaveText('1 cycle');
});

test('there is nowhere to type until the folder, which would replace the text, has arrived', async ({
  served,
  page,
}) => {
  const held = [];
  await page.route('**/workspace.json', (route) => held.push(route));
  await served.open('.', { 'main.tf': MUTUAL_GROUPS });
  await expect.poll(() => held.length).toBe(1);
  await expect(served.status).toHaveText('Opening the folder…');
  await expect(served.source).toBeHidden();
  await held[0].continue();
  // The editor keeps its own selection through the first marks, and may drop the one that `fill` makes.
  await served.source.press('ControlOrMeta+a');
  await page.keyboard.insertText(CLEAN);
  await expect(served.status).toHaveText('No cycles');
});

test('files opened over a folder are not said to follow the disk', async ({ served, page }) => {
  await served.open('live', { 'live/main.tf': CLEAN });
  const following = page.getByText('follows the files on disk');
  await expect(following).toBeVisible();
  await served.upload('other.tf', MUTUAL_GROUPS);
  await expect(served.status).toHaveText('1 cycle');
  await expect(following).toBeHidden();
  await served.button('Undo').click();
  await expect(following).toBeVisible();
});

test('Save to disk writes an applied fix, but not without the secret', async ({ served, page }) => {
  const url = await served.open('.', { 'main.tf': MUTUAL_GROUPS });
  await served.button('Simulate').first().click();
  await served.button('Apply').click();
  await served.button('Save to disk').dblclick();
  await expect(page.getByText('Saved 1 file to disk.')).toBeVisible();
  expect(served.read('main.tf')).toContain('aws_vpc_security_group_ingress_rule');
  await page.goto('about:blank');
  await page.goto(url.replace(/=\w+$/, ''));
  await served.source.fill(CLEAN);
  await expect(served.button('Download patch')).toBeVisible();
  await expect(served.button('Save to disk')).toBeHidden();
});

async function applyMove(served, page, id, destination, name) {
  await page.locator(`[data-node="${id}"]`).click();
  await served.button('Move').click();
  await page.getByRole('radio', { name: destination }).check();
  await page.keyboard.press('Tab');
  await page.keyboard.type(name);
  await page.keyboard.press('Enter');
  await served.button('Apply').click();
}

test('Save to disk writes a new module, and deletes a file that a move leaves empty', async ({ served, page }) => {
  await served.open('.', {
    'main.tf': CLEAN,
    'b.tf': CLEAN.replace('"a"', '"b"'),
    'c.tf': CLEAN.replace('"a"', '"c"'),
  });
  await applyMove(served, page, 'terraform_data.b', 'Into a module', 'core');
  await applyMove(served, page, 'terraform_data.c', 'Into a module', 'core');
  await served.button('Save to disk').click();
  await expect(page.getByText('Deleted c.tf.')).toBeVisible();
  expect(served.read('modules/core/main.tf')).toMatch(/"b"[^]*"c"/);
  expect(existsSync(join(served.top, 'c.tf'))).toBe(false);
  await expect(served.button('Save to disk')).toBeHidden();
});

test("Save to disk writes a second root's script, and only once", async ({ served, page }) => {
  await served.open('live', { 'live/main.tf': CLEAN + CLEAN.replace('"a"', '"b"') });
  await applyMove(served, page, 'terraform_data.b', 'Into another root', '../second');
  await served.button('Save to disk').click();
  await expect(page.getByText('Run second/move-state.sh before the next apply.')).toBeVisible();
  expect(served.read('second/move-state.sh')).toContain('terraform_data.b');
  served.remove('second/move-state.sh');
  await page.reload();
  await expect(page.getByLabel('Root')).toContainText('second');
  await served.source.fill(CLEAN);
  await served.button('Save to disk').click();
  await expect(page.getByText('Saved 1 file to disk.')).toBeVisible();
});

test('the script for a root that exists is downloaded under the name that the steps run', async ({ served, page }) => {
  await served.open('.', { 'a/main.tf': CLEAN + CLEAN.replace('"a"', '"b"'), 'b/main.tf': CLEAN });
  await applyMove(served, page, 'terraform_data.b', 'Into another root', '../b');
  await page.reload();
  const [download] = await Promise.all([page.waitForEvent('download'), served.button('Download the script').click()]);
  expect(download.suggestedFilename()).toBe('move-state-terraform-data-b.sh');
});

test("a module's zip, dropped on its node, settles a possible cycle", async ({ app, page }) => {
  await app.paste(`
    module "net" {
      source = "example/net/aws"
      name   = terraform_data.a.id
    }
    resource "terraform_data" "a" { input = module.net.id }
  `);
  await expect(app.status).toHaveText('1 possible cycle');
  const zip = zipOf({ 'net/main.tf': 'variable "name" {}\noutput "id" { value = "fixed" }\n' });
  await app.drop(page.locator('[data-opaque]').first(), 'net.zip', zip);
  await expect(app.status).toHaveText('No cycles');
  await expect(app.source).toContainText('example/net/aws');
});
