import { appOn, expect, test } from './app.js';

const chainOf = (length) =>
  Array.from(
    { length },
    (_, i) => `"module.m${i % 3}.terraform_data.r${i}" -> "module.m${i % 3}.terraform_data.r${i + 3}"\n`,
  ).join('');

test('a big graph opens folded, and can be searched, focused and traced', async ({ app, page }) => {
  await app.upload('graph.dot', `digraph {\n${chainOf(120)}}`);
  await expect(app.picture('3 nodes')).toBeVisible();
  await page.keyboard.press('/');
  await page.keyboard.type('m0 r30');
  await page.keyboard.press('Enter');
  await app.button('Dependencies').click();
  await page.getByLabel('Focus depth').selectOption('5');
  await expect(app.picture('6 nodes')).toBeVisible();
  await page.getByRole('combobox', { name: 'Why does it wait for…' }).fill('r39');
  await page.getByRole('option', { name: 'r39' }).click();
  await expect(page.getByRole('group', { name: 'Selection' }).locator('.step-number')).toHaveCount(3);
});

test('modules unfold, and filters narrow the picture', async ({ app, page }) => {
  await app.upload('graph.dot', `digraph {\n${chainOf(120)}}`);
  await app.button('Unfold 3 modules').click();
  await app.button('Unfold 3 groups').click();
  await expect(app.picture('123 nodes')).toBeVisible();
  await app.button('Filters').click();
  await page.getByLabel('Module', { exact: true }).selectOption('module.m1');
  await expect(app.picture('41 nodes')).toBeVisible();
});

test('exports the view and the diagnosis', async ({ app }) => {
  await app.openExample('Mutual security groups');
  for (const [label, pattern] of Object.entries({
    'This view as SVG': /<svg[^]*worker/,
    'This view as PNG': /^.PNG/,
    'This view as DOT': /^digraph[^]*worker/,
    'This view as Mermaid': /^flowchart[^]*worker/,
    'The diagnosis as Markdown': /^## Unknot: 1 cycle/,
  })) {
    await app.button('Export').click();
    expect(String(await app.download(label))).toMatch(pattern);
  }
});

test('lists its keyboard shortcuts', async ({ app, page }) => {
  await expect(app.status).toBeVisible();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Fit the graph');
});

test('a layout that does not end can be cancelled, and tried again', async ({ page }) => {
  const stalled = '**/layout.worker*';
  await page.route(stalled, (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.goto('./');
  const app = appOn(page);
  await app.openExample('A clean configuration');
  await app.button('Cancel').click();
  await expect(page.getByRole('region', { name: 'Graph' })).toContainText('The layout was cancelled');
  await page.unroute(stalled);
  await app.button('try again').click();
  await expect(app.picture('6 nodes')).toBeVisible();
});
