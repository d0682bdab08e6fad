import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { pick, show } from '../../testing/picking.js';
import { planBytes, SECRET } from '../../testing/plans.js';
import { MUTUAL_GROUPS, ringOf } from '../../testing/source.js';
import { openPlan } from '../index.js';
import { createLiveHost } from './index.js';

const zipOf = (files, options) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])), options);
const inFolder = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`infra/${path}`, text]));

describe('a zip', () => {
  test.each(['', 'shop-main/'])("keeps the repository's paths, below %j", async (top) => {
    const zip = zipOf({ [`${top}terraform/main.tf`]: MUTUAL_GROUPS, [`${top}src/app.js`]: '' });
    const opened = await pick({ 'shop.zip': zip });
    expect([...opened.files.keys()]).toEqual(['terraform/main.tf']);
    expect((await show(opened)).base.summary).toMatchObject({ root: 'terraform', status: '1 cycle' });
  });

  test('with a changed byte is refused', async () => {
    const zip = zipOf({ 'main.tf': MUTUAL_GROUPS }, { level: 0 });
    zip[100] ^= 1;
    await expect(pick({ 'shop.zip': zip })).rejects.toThrow('not a complete zip');
  });
});

test('files with an error from one of their roots open on that root', async () => {
  const error = 'Error: Cycle: terraform_data.r0, terraform_data.r1';
  const opened = await pick({ ...inFolder({ 'a/main.tf': 'locals {}', 'b/main.tf': ringOf(2) }), 'error.txt': error });
  expect((await show(opened)).base.summary).toMatchObject({ root: 'b', status: '1 cycle' });
});

describe('plans', async () => {
  const PLAN = { 'plan.json': planBytes('removed-listener', 'plan.json') };
  const held = await openPlan('tfplan', planBytes('removed-listener'));
  const FOLDER = inFolder(Object.fromEntries([...held].filter(([path]) => path.endsWith('.tf'))));

  /** Drops one after the other, as the page takes them. */
  async function afterDrops(...drops) {
    const host = createLiveHost();
    let shown;
    for (const drop of drops) {
      const opened = await pick(drop, host);
      const joined = { ...shown, files: new Map([...host.files(), ...opened.files]), root: opened.plans[0]?.root };
      shown = opened.kind === 'evidence' ? joined : opened;
      await show(shown, host);
    }
    expect([...host.files().values()].join()).not.toContain(SECRET);
    return host.snapshot().base;
  }

  test.each([
    ['together', [{ ...PLAN, ...FOLDER }]],
    ['the plan first', [PLAN, FOLDER]],
    ['the folder first', [FOLDER, PLAN]],
  ])("a plan's JSON is read with its folder: %s", async (_, drops) => {
    const { summary } = await afterDrops(...drops);
    expect(summary.input).toBe('plan');
    expect(summary.changes.flatMap(({ chain }) => chain.map(({ location }) => location?.file))).toContain('main.tf');
  });

  test.each(['first', 'last'])('a plan file that is dropped %s keeps the rest of its folder', async (order) => {
    const drops = [{ tfplan: planBytes('removed-listener') }, { ...FOLDER, 'infra/other/main.tf': 'locals {}' }];
    const { summary, analysis } = await afterDrops(...(order === 'first' ? drops : drops.toReversed()));
    expect(summary).toMatchObject({ input: 'plan', status: '1 cycle' });
    expect([...analysis.files.keys()].sort()).toEqual(['main.tf', 'other/main.tf', 'plan-outline.json']);
  });

  test('of two plans, each can be chosen', async () => {
    const opened = await pick({ 'a.tfplan': planBytes('removed-listener'), 'b.tfplan': planBytes('count-shrinks') });
    const changes = [];
    for (const { root } of opened.plans) changes.push((await show({ ...opened, root })).base.summary.changes);
    for (const [i, name] of ['removed-listener', 'count-shrinks'].entries()) {
      const { summary } = await afterDrops({ tfplan: planBytes(name) });
      expect(changes[i].map(({ address }) => address)).toEqual(summary.changes.map(({ address }) => address));
    }
  });

  test('a plan in a folder is named, and can be chosen', async () => {
    const opened = await pick({ ...FOLDER, 'infra/tfplan': planBytes('removed-listener') });
    expect(opened).toMatchObject({ root: '.', plans: [{ name: 'tfplan' }] });
    const { summary } = (await show({ ...opened, root: opened.plans[0].root })).base;
    expect(summary).toMatchObject({ input: 'plan', status: '1 cycle' });
  });
});
