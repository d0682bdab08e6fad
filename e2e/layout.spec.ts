import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { BUILT_COMMAND } from '../scripts/serve-built.js';
import { expect, test } from './app.js';
import { crossingsOfGraphviz, crossingsOn, expectReadable, placesOn } from './drawing.js';

const STACKS = { 'web-stack.tf': 25, 'container-service.tf': 27 };
const stack = (name = 'web-stack.tf') => readFileSync(`cases/pictures/${name}`);

async function expectUntangled(page) {
  const most = 1.25 * (await crossingsOfGraphviz(page)) + 2;
  await expect.poll(() => crossingsOn(page)).toBeLessThanOrEqual(most);
}

/** Keeps Graphviz from loading until the function that it gives is called. */
async function holdGraphviz(context) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route('**/graphviz-*.js', (route) => released.then(() => route.continue()));
  return release;
}

for (const [width, height, label] of [
  [1280, 800, 9],
  [1440, 900, 10],
  [1920, 1080, 10],
]) {
  test.describe(`${width}×${height}`, () => {
    test.use({ viewport: { width, height } });

    for (const [name, size] of Object.entries(STACKS))
      test(`${name} opens whole and untangled, with a notice and without`, async ({ app, page }) => {
        await app.openExample('A clean configuration');
        await app.source.pressSequentially('# mine\n');
        await page.getByLabel('Open files').setInputFiles([
          { name, mimeType: 'text/plain', buffer: stack(name) },
          { name: 'terraform.tfvars', mimeType: 'text/plain', buffer: Buffer.from('# none') },
        ]);
        await expect(app.picture(`${size} nodes`)).toBeVisible();
        await expectUntangled(page);
        await expect(app.button('Dismiss')).toBeVisible();
        expect(await expectReadable(page, label)).toHaveLength(size);
        const places = await placesOn(page);
        await app.button('Dismiss').click();
        await expectReadable(page, label);
        expect(await placesOn(page)).toEqual(places);
      });
  });
}

test('the first picture does not wait for Graphviz, and gives way to its better one', async ({
  app,
  page,
  context,
}) => {
  const release = await holdGraphviz(context);
  await app.upload('main.tf', stack());
  expect(await expectReadable(page)).toHaveLength(25);
  const drafted = await crossingsOn(page);
  release();
  await expect.poll(() => crossingsOn(page)).toBeLessThan(drafted);
});

test('nothing jumps under the pointer, and a picture in use is tidied only on request', async ({
  app,
  page,
  context,
}) => {
  const release = await holdGraphviz(context);
  await app.upload('main.tf', stack());
  await expectReadable(page);
  const places = await placesOn(page);
  await page.locator('[data-node="aws_vpc.main"]').click();
  await page.mouse.move(5, 5);
  release();
  await app.button('Tidy up').waitFor();
  expect(await placesOn(page)).toEqual(places);
  await app.button('Tidy up').click();
  await expectUntangled(page);
});

test('no box moves while a resource is typed', async ({ app, page }) => {
  await app.upload('main.tf', stack());
  await expectReadable(page);
  await expectUntangled(page);
  const places = await placesOn(page);
  await app.source.press('Control+End');
  for (const words of ['\nresource "aws_flow_log" "a', 'll" {', '\n  vpc_id = aws_vpc.ma', 'in.id', '\n}\n']) {
    await page.keyboard.insertText(words);
    await page.waitForTimeout(600);
    expect(await placesOn(page)).toMatchObject(places);
  }
  await expect(page.locator('[data-edge^="aws_flow_log.all"]')).toHaveCount(1);
  expect(await placesOn(page)).toMatchObject(places);
  expect(await expectReadable(page)).toHaveLength(26);
});

test('showing values keeps every box', async ({ app, page }) => {
  await app.upload('main.tf', stack('container-service.tf'));
  const ids = await expectReadable(page);
  await app.button('Show 7 values').click();
  await expect(app.picture('34 nodes')).toBeVisible();
  expect(Object.keys(await placesOn(page))).toEqual(expect.arrayContaining(ids));
});

test('a loop too long for the pane is shown from its first step, at 9 px', async ({ app, page }) => {
  const name = (i) => `a_rather_long_name_for_the_step_${i % 40}`;
  const ring = Array.from(
    { length: 40 },
    (_, i) => `resource "other_kind_of_thing" "${name(i)}" { input = other_kind_of_thing.${name(i + 1)}.id }`,
  );
  await app.upload('main.tf', ring.join('\n'));
  await expect(app.picture('40 nodes')).toBeVisible();
  const first = page.locator('.line-label text', { hasText: /^1$/ });
  await expect(first).toBeInViewport();
  const size = await first.evaluate((text) => 11.5 * text.getScreenCTM().a);
  expect(size).toBeGreaterThanOrEqual(9);
});

for (const path of ['cases/pictures/container-service.tf', 'web/session/examples/security-groups/main.tf'])
  test(`the command draws ${path} as the page does`, async ({ app, page, context }) => {
    const printed = await context.newPage();
    const args = [BUILT_COMMAND, 'graph', path, '--format', 'svg'];
    await printed.setContent(execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' }));
    await app.upload('main.tf', readFileSync(path));
    const places = await placesOn(printed, 'svg');
    expect(Object.keys(places).length).toBeGreaterThan(2);
    await expect.poll(() => placesOn(page)).toEqual(places);
    expect(await printed.content()).not.toContain('var(--');
  });
