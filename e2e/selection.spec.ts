import { appOn, expect, test } from './app.js';
import { drag, withShift } from './map.js';

const SOURCE = `resource "terraform_data" "a" {}
resource "terraform_data" "b" {
  input      = terraform_data.a.id
  depends_on = [terraform_data.a]
}
resource "terraform_data" "c" { input = terraform_data.b.id }
resource "terraform_data" "apart" {}
`;

const box = (page, name) => page.locator(`[data-node="terraform_data.${name}"]`);
const bar = (page) => page.getByRole('group', { name: 'Selected nodes' });
const details = (page) => page.getByRole('group', { name: 'Selection', exact: true });
const chosen = (page, kind) =>
  page.locator(`.${kind}.chosen`).evaluateAll((all) => all.map(({ dataset }) => dataset.node ?? dataset.edge).sort());

async function clickEdge(page, kind) {
  const stroke = page.locator(`[data-edge^="terraform_data.b"][data-edge$="${kind}"] .stroke`);
  const { x, y } = await stroke.evaluate((path) => {
    const middle = path.getPointAtLength(path.getTotalLength() / 2);
    return new DOMPoint(middle.x, middle.y).matrixTransform(path.getScreenCTM()).toJSON();
  });
  await page.mouse.click(x, y);
}

async function selectTwo(app) {
  await app.paste(SOURCE);
  await box(app.page, 'a').click();
  await box(app.page, 'b').click({ modifiers: ['Shift'] });
  await expect(bar(app.page)).toContainText('2 selected');
}

test('each of two parallel edges leads to its own line, also from a link', async ({ app, page, context }) => {
  await app.paste(SOURCE);
  for (const [kind, line] of Object.entries({ implicit: 3, explicit: 4 })) {
    await clickEdge(page, kind);
    await expect(details(page).locator('.place')).toHaveText(`main.tf:${line}`);
    await expect(page.locator('.line-revealed')).toHaveText(SOURCE.split('\n')[line - 1]);
    expect(await chosen(page, 'line')).toEqual([expect.stringContaining(kind)]);
  }
  const reader = await context.newPage();
  await reader.goto(await app.permalink());
  await expect(details(reader).locator('.place')).toHaveText('main.tf:4');
});

test('a new simulation opens on its changes', async ({ app }) => {
  await app.openExample('Mutual security groups');
  await app.button('Simulate').first().click();
  await app.button('Before').click();
  await app.button('Discard').click();
  await app.button('Simulate').first().click();
  await expect(app.button('Changes')).toHaveAttribute('aria-pressed', 'true');
});

test('Shift adds a node and takes it away, and Escape clears', async ({ app, page }) => {
  await selectTwo(app);
  await box(page, 'c').click({ modifiers: ['Shift'] });
  await box(page, 'a').click({ modifiers: ['Shift'] });
  await expect.poll(() => chosen(page, 'box')).toEqual(['terraform_data.b', 'terraform_data.c']);
  await page.keyboard.press('Escape');
  await expect(bar(page)).toBeHidden();
});

test('a box selects what it touches, and does not pan', async ({ app, page }) => {
  await app.paste(SOURCE);
  await expect(app.picture('4 nodes')).toBeVisible();
  const name = box(page, 'a').getByText('a', { exact: true });
  const [before, canvas] = [await name.boundingBox(), await app.picture().boundingBox()];
  const corner = { x: canvas.x + canvas.width - 20, y: canvas.y + canvas.height - 3 };
  await withShift(page, () => drag(page, { x: canvas.x + 20, y: canvas.y + 3 }, corner));
  await expect(bar(page)).toContainText('4 selected');
  expect(await name.boundingBox()).toEqual(before);
  await app.button('Select none').click();
  await expect.poll(() => chosen(page, 'box')).toEqual([]);
});

test('the bar copies, shows only the selected, and asks what changing them reaches', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await selectTwo(app);
  await app.button('Copy addresses').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe('terraform_data.a\nterraform_data.b');
  await app.button('Show only these').click();
  await expect(app.picture('2 nodes')).toBeVisible();
  await bar(page).getByRole('button', { name: 'What if changed?' }).click();
  await expect(box(page, 'c')).toBeVisible();
  await expect(box(page, 'apart')).toBeHidden();
});

test('a link holds all the selected nodes', async ({ app, context }) => {
  await selectTwo(app);
  const reader = appOn(await context.newPage());
  await reader.page.goto(await app.permalink());
  await expect.poll(() => chosen(reader.page, 'box')).toEqual(['terraform_data.a', 'terraform_data.b']);
});
