import { logOf, manySteps, stepAt } from '../testing/timelines.js';
import { expect, test, zipOf } from './app.js';
import { expectAccessible } from './axe.js';

const SOURCE = `resource "terraform_data" "network" {}
resource "terraform_data" "database" { input = terraform_data.network.id }
resource "terraform_data" "cache" { input = terraform_data.network.id }
resource "terraform_data" "site" {
  input      = terraform_data.network.id
  depends_on = [terraform_data.database]
}
variable "idle" {}
`;
const STEPS = [
  stepAt('terraform_data.network', 0),
  stepAt('terraform_data.database', 1, { seconds: 4 }),
  stepAt('terraform_data.cache', 1),
  stepAt('terraform_data.site', 5, { seconds: 3 }),
];
const SHORT = { 'main.tf': SOURCE, 'apply.log': logOf(STEPS) };

const LONG = {
  'main.tf': Array.from({ length: 30 }, (_, i) => `module "m${i}" { source = "./m" }\n`).join(''),
  'm/main.tf': 'resource "terraform_data" "a" { count = 50 }\nresource "terraform_data" "b" { count = 50 }\n',
  'apply.log': logOf(
    manySteps(3000, (i) => `module.m${Math.floor(i / 100)}.terraform_data.${i % 100 < 50 ? 'a' : 'b'}[${i % 50}]`),
  ),
};

const treeOf = ({ page }) => page.getByRole('tree', { name: 'The steps of the run' });
const rowOf = (app, name) => treeOf(app).getByRole('treeitem', { name });
const graphOf = ({ page }) => page.getByRole('region', { name: 'Graph' });

async function openRun(app, { 'apply.log': log, ...source }) {
  await app.upload('source.zip', zipOf(source));
  await expect(app.status).toHaveText('No cycles');
  await app.upload('apply.log', log);
}

async function find({ page }, address) {
  await page.getByLabel('Find by address').fill(address);
  await page.getByRole('option', { name: address }).first().click();
}

test('a log alone opens on its timeline, and again after a reload', async ({ app, page }) => {
  await app.paste(SHORT['apply.log']);
  await expect(treeOf(app).getByRole('treeitem')).toHaveCount(4);
  await expect(graphOf(app)).toContainText('are inferred');
  await expectAccessible(page);
  await page.reload();
  await expect(rowOf(app, 'terraform_data.site: create, began at 5 s, took 3 s')).toBeVisible();
});

test('a row and its node select each other', async ({ app, page }) => {
  await openRun(app, SHORT);
  await rowOf(app, 'terraform_data.cache').click();
  await expect(page.getByRole('group', { name: 'Selection' })).toContainText('main.tf:3');
  await app.diagnosis.getByRole('button', { name: 'terraform_data.database', exact: true }).first().click();
  await expect(treeOf(app).getByRole('treeitem', { selected: true })).toHaveAccessibleName(/^terraform_data.database/);
  await expectAccessible(page);

  await treeOf(app).focus();
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('group', { name: 'Selection' })).toContainText('main.tf:4');

  await find(app, 'var.idle');
  await app.button('Show it in the graph').click();
  await expect(page.locator('[data-node="var.idle"]')).toBeVisible();
});

test('typing leaves the stage as the user chose it', async ({ app, page }) => {
  await openRun(app, SHORT);
  await expect(treeOf(app)).toBeVisible();
  await app.source.press('Control+End');
  await page.keyboard.type('resource "terraform_data" "a" { input = terraform_data.a.id }\n');
  await expect(app.status).toHaveText('1 cycle');
  await expect(treeOf(app)).toBeVisible();

  await app.button('Timeline').dblclick();
  await app.button('Undo').click();
  await expect(app.status).not.toHaveText('1 cycle');
  await expect(app.picture()).toBeVisible();
});

test('a log with an error opens on the graph', async ({ app }) => {
  const log = logOf([...STEPS.slice(0, 3), { ...STEPS[3], outcome: 'failed' }]);
  await openRun(app, { ...SHORT, 'apply.log': log });
  await expect(app.picture()).toBeVisible();
  await app.button('Timeline').click();
  await expect(rowOf(app, /site: .*failed/)).toBeVisible();
});

test('3,000 steps fold, open on a click or for a selection, and scroll under the axis', async ({ app, page }) => {
  await openRun(app, LONG);
  await expect(graphOf(app)).toContainText('are folded into 30 rows');
  expect(await treeOf(app).getByRole('treeitem').count()).toBeLessThan(60);

  await rowOf(app, 'module.m3:').dblclick();
  await expect(rowOf(app, 'module.m3:')).toHaveAttribute('aria-expanded', 'true');
  await rowOf(app, 'module.m3.terraform_data.a:').click();
  await expect(rowOf(app, 'module.m3.terraform_data.a[7]:')).toBeVisible();

  await find(app, 'module.m28.terraform_data.b');
  await expect(treeOf(app).getByRole('treeitem', { selected: true }).first()).toBeInViewport();
  await expect(page.locator('.timeline-axis')).toBeInViewport({ ratio: 1 });
  await app.button('Reset folds').click();
  await expect(graphOf(app)).toContainText('are folded into 30 rows');
});

test('a depends_on is simulated away, and Undo brings it back', async ({ app }) => {
  await openRun(app, SHORT);
  const wait = app.diagnosis.locator('.entry-head', { hasText: '3 s: terraform_data.site waits for' });
  await expect(wait).toContainText('main.tf:6');
  await wait.getByRole('button', { name: 'Simulate' }).dblclick();
  await expect(graphOf(app)).toContainText('Simulated apply: 4 steps in 5 s, 3 s sooner');
  await expect(graphOf(app)).toContainText('really ended at 8 s');
  await expect(rowOf(app, 'terraform_data.site: create, began at 1 s, took 3 s')).toBeVisible();
  await app.button('Undo').click();
  await expect(graphOf(app)).toContainText('The apply: 4 steps in 8 s');
});

test('the timeline is exported as SVG and as PNG', async ({ app }) => {
  await openRun(app, SHORT);
  await expect(treeOf(app)).toBeVisible();
  await app.button('Export').click();
  const svg = String(await app.download('The timeline as SVG'));
  expect(svg).toContain('>terraform_data.database<');
  expect(svg).not.toContain('var(--');
  await app.button('Export').click();
  expect((await app.download('The timeline as PNG')).subarray(1, 4).toString()).toBe('PNG');
});

test('on a phone the rows fit the screen, and a tap tells their times', async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await openRun(app, SHORT);
  await app.button('See it on the timeline').click();
  await rowOf(app, 'terraform_data.site').click();
  await expect(graphOf(app).getByText('site: create, began at 5 s, took 3 s').last()).toBeVisible();
  await expect(rowOf(app, 'terraform_data.site')).toBeInViewport({ ratio: 1 });
  await expect(app.button('Export')).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

test('a flat run folds, opens by keyboard, and unfolds whole', async ({ app, page }) => {
  await app.paste(logOf(manySteps(300, (i) => `terraform_data.r${i}`)));
  const first = rowOf(app, 'and others').first();
  await first.click();
  await page.keyboard.press('ArrowLeft');
  await expect(first).toHaveAttribute('aria-expanded', 'false');
  await app.button('Unfold all').dblclick();
  await expect(treeOf(app).getByRole('treeitem')).toHaveCount(300);
  await app.button('Reset folds').click();
  await expect(first).toBeVisible();
});

test('the timeline makes way for the map, and for a question that only the graph answers', async ({ app }) => {
  await openRun(app, SHORT);
  await rowOf(app, 'terraform_data.site').click();
  await app.button('Dependencies').click();
  await expect(app.picture()).toBeVisible();
  await app.button('Timeline').click();
  await app.button('Map').click();
  await expect(app.button('Timeline')).toHaveAttribute('aria-pressed', 'false');
  await expect(treeOf(app)).toBeHidden();
});
