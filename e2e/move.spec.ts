import { appOn, expect, test, zipOf } from './app.js';
import { expectAccessible } from './axe.js';
import { drag, mapOn } from './map.js';

const CHAIN = `resource "terraform_data" "base" {}

resource "terraform_data" "middle" {
  input = terraform_data.base.id
}

resource "terraform_data" "top" {
  input = terraform_data.middle.id

  lifecycle {
    replace_triggered_by = [terraform_data.middle]
  }
}
`;
const WITH_MODULE = zipOf({
  'main.tf': `${CHAIN}\nmodule "store" {\n  source = "./store"\n}\n`,
  'store/main.tf': 'resource "terraform_data" "kept" {}\n',
});

const box = (page, id) => page.locator(`[data-node="${id}"]`);
const dialogOn = (page) => page.getByRole('dialog', { name: 'Move' });

test('by mouse, a refused move takes along what it needs, and ends in a patch', async ({ app, page }) => {
  const dialog = dialogOn(page);
  await app.paste(CHAIN);
  await box(page, 'terraform_data.base').click();
  await box(page, 'terraform_data.middle').click({ modifiers: ['Shift'] });
  await expect(page.getByText('2 selected')).toBeVisible();
  await app.button('Move').click();
  await dialog.getByRole('textbox').fill('core');
  await app.button('Simulate the move').click();
  await expect(dialog.getByRole('alert')).toContainText(/replace_triggered_by.*main\.tf:11.*terraform_data\.top/);
  await expect(dialog.getByRole('textbox')).toHaveValue('core');
  await expectAccessible(page);

  await app.button('Take it along').click();
  await expect(app.diagnosis).toContainText('Terraform will change nothing; 3 objects get new addresses.');
  await expect(box(page, 'module.core.terraform_data.top')).toContainText('moved');
  await expect(page.locator('[data-node].chosen')).toHaveCount(3);
  await expect(page.getByRole('list', { name: 'Legend' })).not.toContainText(/added|removed/);
  await app.button('Before').click();
  await expect(box(page, 'terraform_data.top')).toBeVisible();

  await app.button('Apply').click();
  const patch = String(await app.download('Download patch'));
  expect(patch).toMatch(/\+ +to += module\.core\.terraform_data\.base\n/);
  expect(patch).toMatch(/\+\+\+ b\/\S*core\/main\.tf/);
});

test('by keyboard, a rename keeps a bad name to mend, and Undo takes the selection back', async ({ app, page }) => {
  const { keyboard } = page;
  const field = dialogOn(page).getByRole('textbox');
  const selected = page.getByRole('group', { name: 'Selection' }).getByRole('heading', { level: 3 });
  await app.paste(CHAIN);
  await page.getByRole('combobox', { name: 'Find by address' }).fill('base');
  await keyboard.press('Enter');
  await app.button('Move').press('Enter');
  await expect(field).toBeFocused();
  await keyboard.press('Escape');
  await expect(app.button('Move')).toBeFocused();

  await keyboard.press('m');
  await expect(field).toBeFocused();
  await keyboard.type('ground!');
  await keyboard.press('Enter');
  await expect(dialogOn(page).getByRole('alert')).toBeVisible();
  await expect(field).toHaveValue('terraform_data.ground!');
  await keyboard.press('Backspace');
  await keyboard.press('Enter');
  await expect(selected).toContainText('terraform_data.ground');
  const [download] = await Promise.all([page.waitForEvent('download'), app.button('Download patch').press('Enter')]);
  expect(String(Buffer.concat(await (await download.createReadStream()).toArray()))).toContain(
    '+  input = terraform_data.ground.id',
  );
  await keyboard.press('u');
  await expect(selected).toContainText('terraform_data.base');
});

test('in the map, only a drag that ends on a module moves a box', async ({ app, page }) => {
  const map = mapOn(page);
  await app.upload('stack.zip', WITH_MODULE);
  await map.open();
  const [from, to] = [await map.box('terraform_data.base'), await map.box('module.store.terraform_data.kept')];
  await drag(page, from, { x: from.x + 8, y: from.y });
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await expect(page.getByText('Move terraform_data.base into module.store')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await map.box('terraform_data.base')).toEqual({ ...from, colour: expect.anything() });
  await expect(app.button('Apply')).toBeHidden();

  await drag(page, await map.box('terraform_data.top'), to);
  await expect(dialogOn(page).getByRole('alert')).toContainText('replace_triggered_by');
  await page.keyboard.press('Escape');
  await drag(page, from, to);
  await expect(app.diagnosis).toContainText('1 object gets a new address');
  await expect.poll(() => map.box('module.store.terraform_data.base')).toBeDefined();
  expect(await map.box('terraform_data.base')).toBeUndefined();
});

test('a split is one click from its simulation, and its link keeps the script', async ({ app, page, context }) => {
  await app.openExample('A web stack');
  await app.button('Find places to split this root in two').click();
  const cut = app.diagnosis.getByRole('group', { name: /resources to/ }).first();
  await expect(cut.getByRole('img', { name: /takes \d+ values? from/ })).toBeVisible();
  await expectAccessible(page);
  await cut.getByRole('button', { name: 'Simulate' }).click();
  await expect(app.diagnosis).toContainText('Run the script before the next apply.');
  await expect(app.diagnosis).toContainText(/Without the script: \d+ to forget/);
  await expect(app.diagnosis.getByText('forget', { exact: true }).first()).toBeHidden();

  const reader = appOn(await context.newPage());
  await reader.page.goto(await app.permalink());
  await reader.diagnosis.getByText('For existing infrastructure').click();
  expect(String(await reader.download('Download the script'))).toContain('state push');
  await expect(reader.page.locator('[data-node]', { hasText: 'leaves' }).first()).toBeVisible();
});
