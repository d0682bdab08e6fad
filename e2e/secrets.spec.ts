import { LOG, PRINTED, VALUE } from '../testing/printed.js';
import { MUTUAL_GROUPS } from '../testing/source.js';
import { appOn, expect, test, zipOf } from './app.js';
import { anywhere, lasting, linked } from './stored.js';

const warnsOnClosing = (page) => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

async function newTab(context) {
  const app = appOn(await context.newPage());
  await app.page.goto('./');
  return app;
}

test.describe('a link', () => {
  const SOURCE = `${MUTUAL_GROUPS.replace(/ingress \{/g, `$&\n    description = "token=${VALUE}"`)}
resource "aws_ssm_parameter" "a" {
  value = "dummy-setting"
}
`;

  test('masks secrets, lists them, and its simulation still fits', async ({ app, page }) => {
    await app.paste(SOURCE);
    await app.button('Simulate').first().click();
    await expect(app.status).toHaveText('No cycles');
    await app.button('Share').dblclick();
    const secrets = page.getByRole('region', { name: 'Secrets' });
    await expect(secrets).toContainText(/Masked 3 secrets.*token main.tf:\d+.*value main.tf:\d+/);
    await expect(page.getByRole('dialog')).not.toContainText('dummy');
    const link = await page.getByRole('textbox', { name: 'Permalink' }).inputValue();
    expect(linked(link) + String(await app.download('Save as a file'))).not.toContain('dummy');
    await page.goto('about:blank');
    await page.goto(link);
    await expect(app.diagnosis).toContainText('Simulated. Before: 1 cycle.');
    await expect(app.diagnosis).toContainText('For existing infrastructure');
    await expect(app.source).toContainText('masked-1');
  });

  test('holds them only while the box is ticked', async ({ app, page }) => {
    const link = () => page.getByRole('textbox', { name: 'Permalink' }).inputValue();
    await app.paste(SOURCE);
    await app.button('Share').click();
    await page.getByLabel('Include secrets').dblclick();
    expect(linked(await link())).not.toContain(VALUE);
    await page.getByLabel('Include secrets').check();
    await expect(page.getByRole('alert')).toContainText('Exposes 3 secrets');
    expect(linked(await link())).toContain(VALUE);
    await app.button('Close').click();
    expect(linked(await app.permalink())).not.toContain(VALUE);
    expect(await lasting(page)).toContain(VALUE);
  });

  test('to a plan lists its instance keys', async ({ app, page }) => {
    const change = (key) => ({
      address: `terraform_data.user["${key}"]`,
      mode: 'managed',
      type: 'terraform_data',
      name: 'user',
      index: key,
      change: { actions: ['create'], before: null, after: { input: VALUE } },
    });
    const plan = { format_version: '1.2', terraform_version: '1.15.5', resource_changes: ['ann', 'bob'].map(change) };
    await app.upload('plan.json', JSON.stringify(plan));
    await expect(app.source).toContainText('unknotPlan');
    await app.button('Share').click();
    await expect(page.getByRole('region', { name: 'Instance keys' }).getByRole('listitem')).toHaveText(['ann', 'bob']);
  });
});

test.describe('a variable file', () => {
  const MAIN = `variable "on" { default = false }
variable "a" { default = "" }
resource "terraform_data" "a" {}
resource "terraform_data" "b" { count = var.on ? length(terraform_data.a.id) : 0 }
`;
  const VALUES = `on = true\na = "${VALUE}"\n`;

  async function openWithValues(app) {
    await app.upload('a.zip', zipOf({ 'main.tf': MAIN, 'terraform.tfvars': VALUES }));
    await expect(app.diagnosis).toContainText('unknown-count');
  }

  async function typeInto(app, name, text) {
    await app.page.getByRole('navigation', { name: 'File tree' }).getByRole('button', { name }).click();
    await app.source.press('ControlOrMeta+End');
    await app.page.keyboard.type(text);
  }

  test('survives a reload, also behind Undo, and never reaches lasting storage', async ({ app, page }) => {
    await openWithValues(app);
    await page.reload();
    await expect(app.diagnosis).toContainText('unknown-count');
    expect(await warnsOnClosing(page)).toBe(false);
    await app.openExample('A clean configuration');
    expect(await lasting(page)).not.toContain(VALUE);
    await page.reload();
    await app.button('Undo').click();
    await expect(app.diagnosis).toContainText('unknown-count');
    expect(await lasting(page)).not.toContain(VALUE);
    expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
  });

  test('that was edited is warned of, until it is downloaded', async ({ app, page }) => {
    await openWithValues(app);
    await typeInto(app, 'terraform.tfvars', '# edited');
    page.once('dialog', (dialog) => dialog.accept());
    await page.reload();
    await expect(page.getByRole('alert')).toContainText('edits to terraform.tfvars are lost when this tab closes');
    expect(await lasting(page)).not.toContain('# edited');
    await app.openExample('A clean configuration');
    expect(await warnsOnClosing(page)).toBe(true);
    await app.button('Undo').click();
    expect(String(await app.download('Download terraform.tfvars'))).toBe(`${VALUES}# edited`);
    expect(await warnsOnClosing(page)).toBe(false);
  });

  test('that was edited says so when it is opened again', async ({ app, page }) => {
    await openWithValues(app);
    await typeInto(app, 'terraform.tfvars', '# edited');
    await app.upload('terraform.tfvars', VALUES);
    await expect(page.getByText('This replaced your edits to')).toBeVisible();
  });

  test('is named in another tab, and can be opened there again', async ({ app, page, context }) => {
    await openWithValues(app);
    await lasting(page);
    await page.close();
    const next = await newTab(context);
    await expect(next.page.getByRole('alert')).toContainText('This draft lacks terraform.tfvars');
    await next.upload('terraform.tfvars', VALUES);
    await expect(next.diagnosis).toContainText('unknown-count');
    await expect(next.page.getByText('This draft lacks')).toBeHidden();
    expect(await lasting(next.page)).not.toContain(VALUE);
  });

  test("stays when another tab's draft is loaded", async ({ app, page, context }) => {
    await openWithValues(app);
    await lasting(page);
    const other = await newTab(context);
    await other.source.press('ControlOrMeta+End');
    await other.page.keyboard.type('# theirs');
    await expect(page.getByText('Another tab has changed')).toBeVisible();
    await page.reload();
    await app.button('Load the other').click();
    await expect(app.source).toContainText('# theirs');
    await expect(app.diagnosis).toContainText('unknown-count');
    expect(await lasting(page)).not.toContain(VALUE);
  });

  test('in an older draft opens, and leaves lasting storage with the next change', async ({ app, page }) => {
    const files = Object.entries({ 'main.tf': MAIN, 'terraform.tfvars': VALUES });
    const draft = JSON.stringify({ version: 3, files, replace: [], simulation: [] });
    await page.evaluate((text) => localStorage.setItem('unknot:draft', text), draft);
    await page.reload();
    await expect(app.diagnosis).toContainText('unknown-count');
    await expect(page.getByRole('note')).toContainText('has stored terraform.tfvars');
    await typeInto(app, 'main.tf', '# a');
    expect(await lasting(page)).not.toContain(VALUE);
    await page.reload();
    await expect(app.diagnosis).toContainText('unknown-count');
  });
});

test.describe('what Terraform printed', () => {
  for (const name of ['output -json', 'show']) {
    test(`${name} is refused, pasted or opened`, async ({ app, page }) => {
      await app.paste(MUTUAL_GROUPS);
      for (const give of [app.paste, (text) => app.upload('out.txt', text)]) {
        await give(PRINTED[name]);
        await expect(page.getByRole('alert')).toContainText('is not kept');
        await app.button('Dismiss').click();
      }
      await expect(app.status).toHaveText('1 cycle');
      expect((await anywhere(page)) + linked(await app.permalink())).not.toContain(VALUE);
    });
  }

  test('stays on show when it is typed, with a warning, and the configuration above it is kept', async ({
    app,
    page,
  }) => {
    await app.paste(MUTUAL_GROUPS);
    await app.source.press('ControlOrMeta+End');
    await page.keyboard.type(`\n${PRINTED['output -json'].replace(/\s/g, '')}`);
    await expect(page.getByText('is not stored or shared')).toBeVisible();
    await expect(app.source).toContainText(VALUE);
    expect((await anywhere(page)) + linked(await app.permalink())).not.toContain(VALUE);
    expect(await warnsOnClosing(page)).toBe(true);
    await page.reload();
    await expect(app.status).toHaveText('1 cycle');
  });

  for (const [how, give] of Object.entries({
    pasted: async (app) => (await app.paste(MUTUAL_GROUPS), app.paste(LOG)),
    'opened beside the source': ({ page }) =>
      page.getByLabel('Open files').setInputFiles(
        Object.entries({ 'main.tf': MUTUAL_GROUPS, 'ci.log': LOG }).map(([name, text]) => ({
          name,
          mimeType: 'text/plain',
          buffer: Buffer.from(text),
        })),
      ),
  })) {
    test(`a log that is ${how} keeps its cycle through a reload and a link`, async ({ app, page }) => {
      await give(app);
      await expect(page.getByRole('note')).toContainText('Values were dropped');
      expect(await anywhere(page)).not.toContain(VALUE);
      await page.reload();
      await expect(app.diagnosis).toContainText('from your error');
      const link = await app.permalink();
      expect(linked(link)).toContain('printed.json');
      expect(linked(link)).not.toContain(VALUE);
      await page.goto(link);
      await expect(app.diagnosis).toContainText('from your error');
    });
  }
});

test('the reader of a masked link is told so', async ({ app, page }) => {
  await app.paste(`resource "aws_db_instance" "a" {\n  password = "${VALUE}"\n}\n`);
  await page.goto(await app.permalink());
  await expect(page.getByText('Secrets were replaced by')).toBeVisible();
});
