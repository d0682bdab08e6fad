import AxeBuilder from '@axe-core/playwright';
import { expect, test as base, zipOf } from './app.js';
import { drag, mapOn, withShift } from './map.js';

const test = base.extend({ map: ({ page }, use) => use(mapOn(page)) });

const SMALL = `resource "terraform_data" "a" {}
resource "terraform_data" "b" {
  input      = terraform_data.a.id
  depends_on = [terraform_data.a]
}
resource "terraform_data" "c" { input = terraform_data.b.id }
data "terraform_remote_state" "d" { backend = terraform_data.c.id }
`;
const times = (count, text) => Array.from({ length: count }, (_, i) => text(i)).join('\n');
/** Past the view's limit, with a loop and a deferred read somewhere in it. */
const LARGE = zipOf({
  'main.tf': `${times(12, (i) => `module "part${i}" { source = "./m" }`)}
resource "terraform_data" "x" { input = terraform_data.y.id }
resource "terraform_data" "y" { input = terraform_data.x.id }
resource "terraform_data" "z" {}
data "terraform_remote_state" "late" { backend = terraform_data.z.id }`,
  'm/main.tf': times(
    150,
    (i) => `resource "terraform_data" "r${i}" { input = ${i ? `terraform_data.r${i - 1}.id` : 1} }`,
  ),
});

const details = (page) => page.getByRole('group', { name: 'Selection', exact: true });
const bar = (page) => page.getByRole('group', { name: 'Selected nodes' });

async function find(page, words) {
  await page.getByLabel('Find by address').fill(words);
  await page.keyboard.press('Enter');
}

test('Cytoscape loads only when the map is asked for, and impatient clicks do no harm', async ({ app, page, map }) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.reload();
  await app.paste(SMALL);
  await expect(app.picture()).toBeVisible();
  expect(requests.filter((url) => /assets\/map/.test(url))).toEqual([]);
  await app.button('Map').click({ clickCount: 3 });
  await expect(app.button('Map')).toHaveAttribute('aria-pressed', 'true');
  expect(await map.labels('.box.object')).toEqual(['a', 'b', 'c', 'd']);
  expect(requests.filter((url) => /assets\/map/.test(url))).not.toEqual([]);
  await app.button('Map').click();
  await expect(app.picture('4 nodes')).toBeVisible();
  await expect(map.picture()).toBeHidden();
});

test('from afar it names modules and lights what matters, and Find turns to a node', async ({ app, page, map }) => {
  await app.upload('large.zip', LARGE);
  await expect(app.status).toHaveText('1 cycle');
  await map.open();
  await expect(map.picture('1,8')).toBeVisible();
  expect(await map.labels('.title.module')).toHaveLength(12);
  expect(await map.labels('.box')).toEqual([]);
  expect(await map.litPixels('--bad')).toBeGreaterThan(15);
  expect(await map.litPixels('--edge-explicit')).toBeGreaterThan(5);

  await find(page, 'part7 r99');
  await expect.poll(() => map.labels('.box.chosen')).toEqual(['r99']);
  await expect(details(page)).toContainText('module.part7.terraform_data.r99');
  await app.button('Fit').click();
  await expect.poll(() => map.labels('.box')).toEqual([]);
  await app.button('Lit: The loop').click();
  await expect.poll(() => map.labels('.box.bad')).toEqual(['x', 'y']);
});

test('from afar, a module is selected by its name and nodes by a box, and a double click zooms', async ({
  app,
  page,
  map,
}) => {
  await app.upload('large.zip', LARGE);
  await map.open();
  const title = (await map.elements('.title')).find(({ label }) => label === 'part3');
  await page.mouse.click(title.x, title.y);
  await expect(details(page).getByRole('heading', { level: 3 })).toContainText('module.part3');
  const frame = (await map.elements('.frame')).find(({ id }) => id === 'frame module.part5');
  await withShift(page, () => drag(page, frame, { x: frame.x + 20, y: frame.y + 20 }));
  await expect(bar(page)).toContainText(/\d+ selected/);
  await expect(details(page)).toContainText('module.part5.terraform_data');
  const fitted = await map.zoom();
  await page.mouse.dblclick(frame.x, frame.y);
  expect(await map.zoom()).toBeGreaterThan(2 * fitted);
});

test('the view unfolds to a node that was selected on the map', async ({ app, page, map }) => {
  await app.upload('large.zip', LARGE);
  await map.open();
  await find(page, 'part7 r99');
  await expect.poll(() => map.labels('.box.chosen')).toEqual(['r99']);
  const { x, y } = await map.box('module.part7.terraform_data.r98');
  await page.mouse.click(x, y);
  await expect.poll(() => map.labels('.box.chosen')).toEqual(['r98']);
  await app.button('Map').click();
  await expect(page.locator('[data-node].chosen')).toHaveAttribute('data-node', 'module.part7.terraform_data.r98');
});

test('a click selects a node or one of two parallel edges, and the view shares it', async ({ app, page, map }) => {
  await app.paste(SMALL);
  await map.open();
  for (const kind of ['explicit', 'implicit']) {
    const edge = (await map.elements(`edge.${kind}`)).find(({ path }) => path[0] === 'terraform_data.b');
    await page.mouse.click(edge.x, edge.y);
    await expect(details(page).getByText(/^Edge/)).toHaveText(`Edge · ${kind}`);
    expect(await map.elements('edge.chosen')).toMatchObject([{ kind }]);
    await page.keyboard.press('Escape');
  }
  const { x, y } = await map.box('terraform_data.c');
  await page.mouse.click(x, y);
  await expect(details(page).getByRole('heading', { level: 3 })).toContainText('terraform_data.c');
  await app.button('Map').click();
  await expect(page.locator('[data-node].chosen')).toHaveAttribute('data-node', 'terraform_data.c');
});

test('Shift and a box select several nodes', async ({ app, page, map }) => {
  await app.paste(SMALL);
  await map.open();
  const [a, b, c] = await Promise.all(['a', 'b', 'c'].map((name) => map.box(`terraform_data.${name}`)));
  await withShift(page, () => drag(page, { x: a.x - 150, y: a.y }, b));
  await expect(bar(page)).toContainText('2 selected');
  await withShift(page, () => page.mouse.click(c.x, c.y));
  await expect(bar(page)).toContainText('3 selected');
  await withShift(page, () => page.mouse.click(b.x, b.y));
  await expect.poll(() => map.labels('.box.chosen')).toEqual(['a', 'c']);
  await app.button('Show only these').click();
  await expect(app.picture('2 nodes')).toBeVisible();
});

test('it follows the filters', async ({ app, page, map }) => {
  await app.paste(SMALL);
  await map.open();
  await app.button('Filters').click();
  await page.getByLabel('Data sources').uncheck();
  await expect.poll(() => map.labels('.box.object')).toEqual(['a', 'b', 'c']);
  await app.button('Show 1 filtered out').click();
  await expect.poll(() => map.labels('.box.object')).toEqual(['a', 'b', 'c', 'd']);
});

test('the keys zoom, pan and step, and typing moves nothing', async ({ app, page, map }) => {
  await app.paste(SMALL);
  await map.open();
  const [fitted, start] = [await map.zoom(), await map.box('terraform_data.a')];
  await map.picture().focus();
  await page.keyboard.press('ArrowLeft');
  expect((await map.box('terraform_data.a')).x).toBeGreaterThan(start.x);
  await page.keyboard.press('j');
  await expect(details(page)).toBeVisible();
  await page.keyboard.press('Shift+N');
  await expect(bar(page)).toContainText('2 selected');
  await page.keyboard.press('+');
  expect(await map.zoom()).toBeGreaterThan(fitted);

  const { x, y } = await map.box('terraform_data.b');
  await app.source.focus();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('resource "terraform_data" "typed" {}\n');
  await expect(map.picture('6 nodes')).toBeVisible();
  expect(await map.box('terraform_data.b')).toMatchObject({ x, y });
});

test('it follows a simulation and its sides', async ({ app, map }) => {
  await app.openExample('Mutual security groups');
  await map.open();
  expect(await map.labels('.box.bad')).toEqual(['api', 'worker']);
  await app.button('Simulate').first().click();
  await expect.poll(() => map.labels('.box.good')).toHaveLength(1);
  expect(await map.elements('edge.removed')).toHaveLength(1);
  await app.button('Before').click();
  await expect.poll(() => map.labels('.box.bad')).toEqual(['api', 'worker']);
  expect(await map.labels('.box.good')).toEqual([]);
});

test('it follows the colour scheme, with no serious violation in either', async ({ app, page, map }) => {
  await app.paste(SMALL);
  await map.open();
  await map.picture().focus();
  for (const key of ['j', 'Shift+N']) await page.keyboard.press(key);
  await expect(bar(page)).toBeVisible();
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const surface = await app.button('Fit').evaluate((button) => getComputedStyle(button).backgroundColor);
    await expect.poll(async () => (await map.box('terraform_data.a')).colour).toBe(surface.replaceAll(' ', ''));
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
  }
});

test('a graph over the limit is refused by its size', async ({ app, page }) => {
  await app.upload('graph.dot', `digraph {\n${times(60_001, (i) => `"[root] a_b.n${i} (expand)"`)}\n}`);
  await app.button('Map').click();
  await expect(page.getByText('The map takes 60,000 nodes, and this graph has 60,001.')).toBeVisible();
});
