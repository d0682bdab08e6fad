import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from './app.js';
import { expectReadable } from './drawing.js';

const WEB_STACK = readFileSync('web/session/examples/web-stack/main.tf');
// Graphs of other people's modules are not kept here. Name a folder of them to have them measured too.
const REAL_GRAPHS = process.env.UNKNOT_GRAPHS ?? '../shared/graphs/real';

const TYPES = [
  'vpc',
  'subnet',
  'security_group',
  'iam_role',
  's3_bucket',
  'kms_key',
  'sqs_queue',
  'sns_topic',
  'lambda_function',
  'lb',
];
const addressOf = (i) => `aws_${TYPES[Math.floor(i / 30)]}.r${i}`;
const FLAT_ROOT = Array.from({ length: 300 }, (_, i) => {
  const needs = i < 30 ? [] : [i - 30, (i * 7) % (i - 29)].map((other) => `${addressOf(other)}.id`);
  return `resource "${addressOf(i).replace('.', '" "')}" {\n  tags = { needs = join(",", [${needs}]) }\n}\n`;
}).join('');

async function find(page, words) {
  await page.getByRole('combobox', { name: 'Find' }).fill(words);
  await page.getByRole('option').first().waitFor();
  await page.keyboard.press('Enter');
}

for (const [width, height] of [
  [1280, 800],
  [1440, 900],
  [1920, 1080],
]) {
  test.describe(`${width}×${height}`, () => {
    test.use({ viewport: { width, height } });

    test('a flat root opens on its groups, and a path through it is shown whole', async ({ app, page }) => {
      await app.upload('main.tf', FLAT_ROOT);
      expect((await expectReadable(page)).length).toBeLessThanOrEqual(30);
      await find(page, 'aws_lb.r299');
      await page.getByRole('combobox', { name: 'Why does it wait for…' }).fill('aws_vpc.r29');
      await page.getByRole('option', { name: 'r29' }).first().click();
      const steps = page.getByRole('group', { name: 'Selection' }).locator('.step-number');
      await steps.first().waitFor();
      await expect(app.picture(`${(await steps.count()) + 1} nodes`)).toBeVisible();
      expect(await expectReadable(page)).toEqual(expect.arrayContaining(['aws_lb.r299', 'aws_vpc.r29']));
    });

    if (!existsSync(REAL_GRAPHS)) test.skip('real graphs open readable, if UNKNOT_GRAPHS names a folder', () => {});
    for (const name of existsSync(REAL_GRAPHS) ? readdirSync(REAL_GRAPHS) : []) {
      test(`${name} opens readable`, async ({ app, page }) => {
        const bytes = readFileSync(`${REAL_GRAPHS}/${name}`);
        await app.upload('graph.dot', name.endsWith('.gz') ? gunzipSync(bytes) : bytes);
        expect((await expectReadable(page)).length).toBeLessThanOrEqual(32);
      });
    }
  });
}

test('a chain of ten is traced whole, and stays through a click on a step', async ({ app, page }) => {
  const chain = Array.from(
    { length: 60 },
    (_, i) => `resource "terraform_data" "r${i}" { input = ${i ? `terraform_data.r${i - 1}.id` : 1} }`,
  );
  await app.upload('main.tf', chain.join('\n'));
  await expectReadable(page);
  await find(page, 'r39');
  await page.getByRole('combobox', { name: 'Why does it wait for…' }).fill('r30');
  await page.getByRole('option', { name: 'r30' }).click();
  await expect(app.picture('10 nodes')).toBeVisible();
  await page.locator('[data-node="terraform_data.r35"]').click();
  expect(await expectReadable(page)).toHaveLength(10);
});

test('nodes keep their places between Before and After', async ({ app, page }) => {
  await app.openExample('Mutual security groups');
  await app.button('Simulate').first().click();
  await expect(app.picture('4 nodes')).toBeVisible();
  await expectReadable(page);
  const api = page.locator('[data-node="aws_security_group.api"] .outline');
  const place = await api.boundingBox();
  await page.getByText('Before', { exact: true }).click();
  await expect(app.picture('3 nodes')).toBeVisible();
  const { x, y } = await api.boundingBox();
  expect(Math.hypot(x - place.x, y - place.y)).toBeLessThan(2);
});

test('panes resize and collapse by keyboard, and are remembered', async ({ app, page }) => {
  await app.upload('main.tf', WEB_STACK);
  const left = page.getByRole('separator', { name: 'Width of the left pane' });
  const before = Number(await left.getAttribute('aria-valuenow'));
  await left.press('ArrowRight');
  await page.getByRole('separator', { name: 'Width of the right pane' }).press('Enter');
  await page.reload();
  await expect(left).toHaveAttribute('aria-valuenow', String(before + 2));
  await expect(app.diagnosis).toBeHidden();
});

test('the keyboard reaches the picture, steps along an edge and works a menu', async ({ app, page }) => {
  await app.upload('main.tf', WEB_STACK);
  await expectReadable(page);
  await find(page, 'aws_subnet.public');
  await app.source.press('F6');
  await expect(app.picture()).toBeFocused();
  await page.keyboard.press('k');
  await expect(page.getByRole('group', { name: 'Selection' }).getByRole('heading').first()).not.toContainText(
    'aws_subnet.public',
  );
  await app.button('Export').press('Enter');
  await page.keyboard.press('ArrowDown');
  await expect(page.locator(':focus')).toContainText('This view as');
  await page.keyboard.press('Escape');
  await expect(app.button('Export')).toBeFocused();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test('a tap on a node says what it is, and leads to its details', async ({ app, page }) => {
    await app.openExample('Mutual security groups');
    await page.getByText('Graph', { exact: true }).click();
    await page.locator('[data-node="aws_security_group.api"]').tap();
    await page.getByRole('region', { name: 'Graph' }).getByRole('button', { name: 'Details' }).tap();
    await expect(page.getByRole('group', { name: 'Selection' })).toContainText('aws_security_group.api');
  });
});
