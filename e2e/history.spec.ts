import { unzipSync } from 'fflate';
import { MUTUAL_GROUPS } from '../testing/source.js';
import { appOn, expect, test, zipOf } from './app.js';

const groups = (count) =>
  Array.from({ length: count }, (_, i) => MUTUAL_GROUPS.replace(/\b(api|worker)\b/g, `$1${i}`)).join('');
const stored = (page) =>
  page.evaluate(() => (dispatchEvent(new Event('pagehide')), localStorage.getItem('unknot:draft')));

async function nameFile(app, action, name) {
  await app.button(action).click();
  await app.page.getByLabel('File name').fill(name);
  await app.page.keyboard.press('Enter');
  await expect(app.source).toBeFocused();
}

test('typing overtakes Fix all', async ({ app, page }) => {
  await app.paste(groups(20));
  await expect(app.button('Fix all')).toBeEnabled();
  // In one task, so that the typing surely comes before the answer.
  await app.button('Fix all').evaluate((button) => {
    button.click();
    document.querySelector('.cm-content').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', keyCode: 13 }));
  });
  await expect(page.getByText('Fix all was dropped')).toBeVisible();
  await expect(app.button('Fix all')).toBeEnabled();
  await expect(app.status).toHaveText('20 cycles');
  expect(JSON.parse(await stored(page)).simulation).toEqual([]);
});

test('a stored draft whose simulation does not fit opens with its text', async ({ app, page }) => {
  const simulation = [{ title: 'Old', cuts: [], edits: [{ file: 'main.tf', start: 9000, end: 9001, text: '' }] }];
  const draft = { version: 1, files: [['main.tf', MUTUAL_GROUPS]], scenario: 'first-apply', replace: [], simulation };
  await page.evaluate((text) => localStorage.setItem('unknot:draft', text), JSON.stringify(draft));
  await page.reload();
  await expect(app.status).toHaveText('1 cycle');
  await expect(page.getByRole('alert')).toContainText('no longer fits');
});

for (const [how, replaceIt] of Object.entries({
  'a zip': (app) => app.upload('infra.zip', zipOf({ 'main.tf': MUTUAL_GROUPS })),
  async '"Make this my draft"'(app) {
    const other = appOn(await app.page.context().browser().newPage());
    await other.page.goto(app.page.url());
    await other.paste(MUTUAL_GROUPS);
    await app.page.goto(await other.permalink());
    await other.page.close();
    await app.button('Make this my draft').click();
  },
})) {
  test(`Undo brings back a draft that ${how} replaced, after a reload too`, async ({ app, page }) => {
    await app.paste('locals { mine = "typed" }\n');
    await replaceIt(app);
    await expect(page.getByText('was replaced')).toBeVisible();
    await page.reload();
    await expect(app.status).toHaveText('1 cycle');
    await app.button('Undo').click();
    await expect(app.source).toContainText('mine = "typed"');
  });
}

test('file operations and typing are one history', async ({ app, page }) => {
  const files = async () => Object.fromEntries(JSON.parse(await stored(page)).files);
  await app.upload('infra.zip', zipOf({ 'main.tf': 'locals { a = 1 }', 'b.tf': 'locals { b = 1 }' }));
  await expect(app.source).toContainText('a = 1');
  await app.button('Delete this file').dblclick();
  await nameFile(app, 'Add a file', 'new.tf');
  await page.keyboard.insertText('# typed');
  await nameFile(app, 'Rename this file', 'renamed.tf');
  await app.button('Undo').click();
  expect(await files()).toEqual({ 'b.tf': 'locals { b = 1 }', 'new.tf': '# typed' });
  await app.source.press('ControlOrMeta+z');
  expect(await files()).toEqual({ 'b.tf': 'locals { b = 1 }', 'new.tf': '' });
  for (const name of ['Undo', 'Undo']) await app.button(name).click();
  expect(Object.keys(await files()).sort()).toEqual(['b.tf', 'main.tf']);
  for (let i = 0; i < 4; i++) await app.button('Redo').click();
  await expect(app.source).toHaveText('# typed');
  expect(Object.keys(await files()).sort()).toEqual(['b.tf', 'renamed.tf']);
});

test('applied fixes stay in the patch and the zip, with their migration', async ({ app, page }) => {
  await app.paste(groups(2));
  await app.button('Simulate').first().click();
  await app.button('Apply').dblclick();
  await expect(app.diagnosis.getByRole('heading', { name: 'Applied 1' })).toBeVisible();
  await expect(app.button('Download patch')).toBeInViewport();
  await app.button('Simulate').first().click();
  await expect(app.status).toHaveText('No cycles');
  await page.reload();
  await expect(app.diagnosis.getByText('For existing infrastructure')).toHaveCount(2);
  expect(String(await app.download('Download patch')).match(/^\+resource/gm)).toHaveLength(2);
  expect(
    String(Buffer.from(unzipSync(await app.download('Download zip'))['main.tf'])).match(/ingress_rule"/g),
  ).toHaveLength(2);
  for (const name of ['Undo', 'Undo']) await app.button(name).click();
  await expect(app.status).toHaveText('2 cycles');
});

test('a file that no patch fits is named', async ({ app, page }) => {
  await app.upload('wide.tf', Buffer.from(`\uFEFF${MUTUAL_GROUPS}`, 'utf16le'));
  await app.button('Simulate').first().click();
  await expect(page.getByRole('alert')).toContainText('wide.tf cannot be patched');
});

test('errors stay through an opening and a second error', async ({ app }) => {
  const errorOf = (i) => `Error: Cycle: aws_security_group.api${i}, aws_security_group.worker${i}\n`;
  await app.paste(errorOf(2));
  await expect(app.status).toHaveText('1 cycle');
  await app.upload('main.tf', groups(3));
  await expect(app.diagnosis.getByText('from your error')).toHaveCount(1);
  await app.paste(errorOf(1));
  await expect(app.diagnosis.getByText('from your error')).toHaveCount(2);
});

test('a new file lands in the current root, and a name that Terraform ignores is warned of', async ({ app, page }) => {
  await app.upload(
    'infra.zip',
    zipOf({ 'envs/dev/app.tf': MUTUAL_GROUPS, 'envs/prod/main.tf': 'locals {}', 'x/y/z.tf': 'locals {}' }),
  );
  await expect(page.getByLabel('Root')).toHaveValue('envs/dev');
  await nameFile(app, 'Rename this file', 'envs/dev/app');
  await expect(page.getByRole('alert')).toContainText('envs/dev/app is ignored');
  await app.button('Undo').click();
  await expect(app.status).toHaveText('1 cycle');
  await nameFile(app, 'Add a file', 'more.tf');
  await page.keyboard.insertText('locals { more = 1 }');
  expect(await stored(page)).toContain('envs/dev/more.tf');
  await expect(page.getByLabel('Root')).toHaveValue('envs/dev');
});

test('"Another root has a cycle" follows the edits', async ({ app, page }) => {
  await app.upload('infra.zip', zipOf({ 'a/main.tf': 'locals {}', 'b/main.tf': MUTUAL_GROUPS }));
  await expect(app.diagnosis).toContainText('Another root has a cycle');
  const tree = page.getByRole('navigation', { name: 'File tree' });
  await tree.getByRole('button', { name: 'b/' }).click();
  await tree.getByRole('button', { name: 'main.tf' }).last().click();
  await app.source.fill('locals { mended = true }');
  await expect(app.diagnosis).not.toContainText('Another root');
});

test('a zip with a password changes nothing', async ({ app, page }) => {
  // A stored main.tf, under the password `dummy`.
  const locked = Buffer.from(
    'UEsDBBQACQAAAJpen10AAAAAAAAAAAAAAAAHAAAAbWFpbi50ZvwfH5zTO96e+Ee5x3j8B9yRUBzZ6VBLBwjsIBnTFQAAAAkAAABQSwECAAMUAAkA' +
      'AACaXp9d7CAZ0xUAAAAJAAAABwAAAAAAAAAAAAAApIEAAAAAbWFpbi50ZlBLBQYAAAAAAQABADUAAABKAAAAAAA=',
    'base64',
  );
  await app.paste(MUTUAL_GROUPS);
  await app.upload('locked.zip', locked);
  await expect(page.getByRole('alert')).toContainText('protected by a password');
  await expect(app.status).toHaveText('1 cycle');
});

test('state is kept nowhere, skipped files are named, and storing variables is said', async ({ app, page }) => {
  const state = JSON.stringify({
    version: 4,
    terraform_version: '1.15.5',
    serial: 1,
    lineage: 'x',
    outputs: { a: { value: 'DUMMY-SECRET' } },
    resources: [],
  });
  await app.paste(MUTUAL_GROUPS);
  await app.upload('terraform.tfstate', state);
  await expect(page.getByRole('alert')).toContainText('state');
  await app.button('Dismiss').click();
  await app.paste(state);
  await expect(page.getByRole('alert')).toContainText('state');
  await expect(app.status).toHaveText('1 cycle');
  await app.upload('a.zip', zipOf({ 'main.tf': 'locals {}', 'terraform.tfstate': state, 'prod.tfvars': 'a = 1' }));
  await expect(page.getByRole('note')).toContainText(/Skipped.*terraform.tfstate.*this tab keeps prod.tfvars/);
  expect(await stored(page)).not.toContain('DUMMY-SECRET');
});

test('a variable file can be chosen', async ({ app, page }) => {
  const main = `variable "on" { default = false }
resource "terraform_data" "a" {}
resource "terraform_data" "b" { count = var.on ? length(terraform_data.a.id) : 0 }`;
  await app.upload('a.zip', zipOf({ 'main.tf': main, 'prod.tfvars': 'on = true' }));
  await page.getByRole('region', { name: 'Files' }).getByText('Variable files').click();
  await expect(app.diagnosis).not.toContainText('unknown-count');
  await page.getByRole('checkbox', { name: 'prod.tfvars' }).check();
  await expect(app.diagnosis).toContainText('unknown-count');
});

test('closing a link with edits warns first', async ({ app, page, context }) => {
  await app.paste(MUTUAL_GROUPS);
  const reader = appOn(await context.newPage());
  await reader.page.goto(await app.permalink());
  await expect(reader.status).toHaveText('1 cycle');
  await reader.source.click();
  await reader.page.keyboard.insertText('# mine');
  const [dialog] = await Promise.all([
    reader.page.waitForEvent('dialog'),
    reader.page.close({ runBeforeUnload: true }),
  ]);
  expect(dialog.type()).toBe('beforeunload');
  await dialog.accept();
  await page.close();
});

test("a second tab's text survives its reload, and the draft that it replaces can be got back", async ({
  app,
  page,
  context,
}) => {
  const second = appOn(await context.newPage());
  await second.page.goto('./');
  await expect(second.source).toBeVisible();
  await app.paste('locals { first = "tab" }\n');
  await stored(page);
  await second.page.waitForFunction(() => localStorage.getItem('unknot:draft'));
  await second.paste(MUTUAL_GROUPS);
  await second.page.reload();
  await expect(second.status).toHaveText('1 cycle');
  await second.button("Keep this tab's").click();
  await second.button('Undo').click();
  await expect(second.source).toContainText('first = "tab"');
});

test('the Share dialog says where a link points, and what structure alone leaves out', async ({ app, page }) => {
  await app.paste(MUTUAL_GROUPS);
  await app.button('Simulate').first().click();
  await expect(app.status).toHaveText('No cycles');
  await app.button('Share').click();
  await expect(page.getByRole('dialog')).toContainText('points at 127.0.0.1');
  await page.getByLabel('Address of a hosted copy').fill('https://tools.example/unknot/');
  await expect(page.getByRole('textbox', { name: 'Permalink' })).toHaveValue(/^https:\/\/tools.example\/unknot\/#v3:/);
  await page.getByLabel('Share structure only').check();
  await expect(page.getByRole('alert')).toContainText('Without the simulation');
});
