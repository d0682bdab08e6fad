import { MUTUAL_GROUPS } from '../testing/source.js';
import { expect, test, zipOf } from './app.js';

test('a UTF-16 DOT file', async ({ app }) => {
  await app.upload('graph.dot', Buffer.from('\uFEFFdigraph {\r\n"a.b" -> "a.c" -> "a.b"\r\n}\r\n', 'utf16le'));
  await expect(app.status).toHaveText('1 cycle');
  await expect(app.picture('2 nodes')).toBeVisible();
});

test('a folder with a module', async ({ app, page }) => {
  await page.getByLabel('Open a folder').setInputFiles('cases/cycles/aws-sg-in-child-module/config');
  await expect(app.status).toHaveText('2 cycles');
  await expect(page.getByRole('navigation', { name: 'File tree' })).toBeVisible();
});

test('a zip with two roots', async ({ app, page }) => {
  await app.upload(
    'infra.zip',
    zipOf({ 'infra/prod/main.tf': MUTUAL_GROUPS, 'infra/dev/main.tf': 'locals { a = 1 }' }),
  );
  await expect(app.status).toHaveText('No cycles');
  await expect(app.source).toContainText('locals');
  await app.button('prod').click();
  await expect(page.getByLabel('Root')).toHaveValue('prod');
  await expect(app.status).toHaveText('1 cycle');
});

test('a dropped file', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'groups.tf'));
    return transfer;
  }, MUTUAL_GROUPS);
  await page.getByRole('region', { name: 'Graph' }).dispatchEvent('drop', { dataTransfer });
  await expect(app.status).toHaveText('1 cycle');
});

test('files can be added, renamed and deleted', async ({ app, page }) => {
  const name = async (action, path) => {
    await app.button(action).click();
    await page.getByLabel('File name').fill(path);
    await page.keyboard.press('Enter');
  };
  await app.paste('locals { a = local.b }\n');
  await name('Add a file', 'more.tf');
  await expect(app.source).toBeFocused();
  await page.keyboard.type('locals { b = local.a }');
  await name('Rename this file', 'other.tf');
  await expect(app.diagnosis).toContainText('other.tf:1');
  await app.button('Delete this file').click();
  await expect(app.status).toHaveText('Cannot tell');
  await expect(app.diagnosis).toContainText('local.b');
  await expect(app.diagnosis).not.toContainText('other.tf');
});

test('a syntax error shows its line and leaves the rest drawn', async ({ app }) => {
  await app.paste(`locals {\n  a = = 1\n}\n${MUTUAL_GROUPS}`);
  await expect(app.diagnosis.getByRole('button', { name: 'main.tf:2', exact: true })).toBeVisible();
  await expect(app.picture('2 nodes')).toBeVisible();
});

for (const [name, content, message] of [
  ['photo.png', () => '\x89PNG\0\0', 'is binary'],
  ['broken.zip', () => 'PK', 'not a complete zip'],
  ['bomb.zip', () => zipOf({ 'main.tf': ' '.repeat(60 * 2 ** 20) }), 'limit of 50 MB'],
]) {
  test(`${name} is refused, and the text stays`, async ({ app, page }) => {
    await app.paste(MUTUAL_GROUPS);
    await app.upload(name, content());
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(app.status).toHaveText('1 cycle');
  });
}

test('an empty graph.dot gets the command to run', async ({ app, page }) => {
  await app.upload('graph.dot', '');
  await expect(page.getByRole('alert')).toContainText('terraform graph -type=plan -draw-cycles');
});

test('a name that holds HTML stays text', async ({ app }) => {
  await app.upload('graph.dot', 'digraph { "a.<img src=x>" -> "a.c" -> "a.<img src=x>" }');
  await expect(app.diagnosis).toContainText('<img src=x>');
  await expect(app.diagnosis.locator('img')).toHaveCount(0);
});

test('an order with a gap does not say what can run in parallel', async ({ app }) => {
  await app.paste('resource "terraform_data" "a" {}\nmodule "m" { source = "some/where/else" }\n');
  await expect(app.status).toHaveText('Cannot tell');
  await expect(app.diagnosis).toContainText('may add more waits');
  await expect(app.diagnosis).not.toContainText('in parallel');
});
