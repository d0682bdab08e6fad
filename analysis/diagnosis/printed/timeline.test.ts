import { describe, expect, test } from 'vitest';
import { declare } from '../../../testing/apply-runs.js';
import { withRun } from '../../../testing/runs.js';
import { diagnose } from '../../../testing/source.js';
import { toMarkdown } from '../../formats/index.js';

const timelineOf = async (source, steps, settings?, options?) =>
  (await diagnose(withRun(source, steps, settings), options)).timeline;
const prices = ({ dependsOn }) => dependsOn.map(({ from, to, seconds }) => `${from} ${to} ${seconds}`);
const inBatches = (address, count, slots) =>
  Array.from(
    { length: count },
    (_, i) => `+${address(i)} ${Math.floor(i / slots) * 2} ${Math.floor(i / slots) * 2 + 2}`,
  );

const SITE =
  declare('net') +
  declare('db', 'x = local.net') +
  declare('cache', 'x = t.net.id') +
  declare('site', 'x = t.net.id', 'depends_on = [t.db, t.cache]') +
  'locals { net = t.net.id }';
const SITE_RUN = ['+t.net 0 1', '+t.db 1 5', '+t.cache 1 2', '+t.site 5 8'];

describe('the critical path', () => {
  test('follows references, through locals and objects without a step', async () => {
    const source = declare('a') + declare('same', 'x = t.a.id') + declare('b', 'x = t.same.id') + declare('other');
    const timeline = await timelineOf(source, ['+t.a 0 3', '+t.other 0 3', '~t.b 3 4']);
    expect(timeline).toMatchObject({ seconds: 4, criticalPath: ['t.a', 't.b'], isPathInferred: undefined });
  });

  test('leads the other way round in a destroy', async () => {
    const timeline = await timelineOf(SITE, ['-t.site 0 3', '-t.db 3 7', '-t.cache 3 4', '-t.net 7 8']);
    expect(timeline).toMatchObject({ isDestroy: true, criticalPath: ['t.site', 't.db', 't.net'] });
    expect(prices(timeline)[0]).toBe('t.site t.db 3');
  });

  test.each([
    ['destroys first', ['-t.b 0 1', '+t.c 0 1', '-t.a 1 3', '+t.a 3 5', '+t.b 5 6'], ['t.b', 't.a', 't.b']],
    ['creates first', ['+t.a 0 2', '+t.c 0 3', '+t.b 2 3', '-t.b 3 4', '-t.a 4 6'], ['t.a', 't.b', 't.a']],
  ])('holds both halves of a replacement that %s', async (_, steps, path) => {
    const timeline = await timelineOf(declare('a') + declare('b', 'x = t.a.id') + declare('c'), steps);
    expect(timeline.criticalPath).toEqual(path);
    expect(timeline.steps.filter(({ isCritical }) => isCritical)).toHaveLength(4);
  });

  test('goes through removed resources, and not what ended in the same second', async () => {
    const steps = ['-t.gone2 0 2', '+t.c 0 2', '-t.gone1 2 5', '+t.d 2 5', '-t.a 5 6', '+t.a 6 7'];
    const timeline = await timelineOf(declare('a') + declare('c') + declare('d', 'depends_on = [t.c]'), steps);
    expect(timeline.criticalPath).toEqual(['t.gone2', 't.gone1', 't.a']);
    expect(prices(timeline)).toEqual(['t.d t.c 0']);
  });

  test('keeps no wait that the log breaks', async () => {
    const files = {
      'main.tf': 'module "m" {\n source = "./m"\n count = 2\n}',
      'm/main.tf': declare('a') + declare('b', 'x = t.a.id'),
    };
    const [first, second] = ['module.m[0].t', 'module.m[1].t'];
    const timeline = await timelineOf(files, [
      `+${first}.a 0 1`,
      `+${second}.a 0 4`,
      `+${first}.b 1 9`,
      `+${second}.b 4 5`,
    ]);
    expect(timeline.criticalPath).toEqual([`${first}.a`, `${first}.b`]);
  });

  test('is not led astray by a provider that is slow to start', async () => {
    const timeline = await timelineOf(declare('a') + declare('b'), ['+t.a 0 1', '+t.b 6 9']);
    expect(timeline.criticalPath).toEqual(['t.b']);
  });

  test('is inferred without source, and inside a module without source', async () => {
    const alone = await timelineOf({}, SITE_RUN, { clock: 'inferred' });
    expect(alone).toMatchObject({ isPathInferred: true, criticalPath: ['t.net', 't.db', 't.site'], dependsOn: [] });
    expect(alone.notes.join()).toMatch(/Without the source.*starts are inferred/);

    const source = `module "m" { source = "some/remote/module" }\n${declare('z', 'depends_on = [module.m]')}`;
    const opaque = await timelineOf(source, ['+module.m.t.a 0 2', '+module.m.t.b 2 5', '+t.z 5 6']);
    expect(opaque.criticalPath).toEqual(['module.m.t.a', 'module.m.t.b', 't.z']);
    expect(prices(opaque)).toEqual(['t.z module.m 1']);
  });

  test('is none where nothing took a second', async () => {
    const timeline = await timelineOf(SITE, ['+t.net 0 0', '+t.db 0 0', '+t.site 0 0'], { clock: 'inferred' });
    expect(timeline).toMatchObject({ criticalPath: [], dependsOn: [], notes: [] });
  });

  test('comes with a note where the log is cut off, or is of other source', async () => {
    const timeline = await timelineOf(declare('net'), ['+t.net 0 1', '+t.db 1 11?']);
    expect(timeline.headline).toContain('at least 11 s');
    expect(timeline.notes.join()).toMatch(/cut off.*lacks 1 of/);
  });
});

describe('a depends_on', () => {
  test('costs what the run is shorter without it', async () => {
    const { timeline, order } = await diagnose(withRun(SITE, SITE_RUN));
    expect(prices(timeline)).toEqual(['t.site t.db 3', 't.site t.cache 0']);
    expect(order).toMatchObject({ seconds: 8, longestChain: ['t.net', 't.db', 't.site'] });
    expect(order.dependsOn.map(({ seconds, lengthens }) => [seconds, lengthens])).toEqual([
      [3, true],
      [0, false],
    ]);
  });

  test('in a module is removed from all its calls, by its cuts too', async () => {
    const files = {
      'main.tf': 'module "p" { source = "./m" }\nmodule "q" { source = "./m" }',
      'm/main.tf': declare('a') + declare('b', 'depends_on = [t.a]'),
    };
    const steps = ['+module.p.t.a 0 4', '+module.q.t.a 0 4', '+module.p.t.b 4 6', '+module.q.t.b 4 7'];
    const [wait, another] = (await timelineOf(files, steps)).dependsOn;
    expect([wait.seconds, another]).toEqual([3, undefined]);
    const { timeline, edges } = await diagnose(withRun(files, steps), { cuts: wait.cuts });
    expect(edges.filter(({ kind }) => kind === 'explicit')).toEqual([]);
    expect(timeline).toMatchObject({ seconds: 4, actualSeconds: 7, dependsOn: [] });
    expect(timeline.steps.map(({ start }) => start)).toEqual([0, 0, 0, 0]);
  });

  test('costs nothing beside a reference to the same object', async () => {
    const source = declare('a') + declare('b', 'x = t.a.id', 'depends_on = [t.a]');
    expect(prices(await timelineOf(source, ['+t.a 0 4', '+t.b 4 6']))).toEqual(['t.b t.a 0']);
  });

  test('is said to be needed where the cloud needs it', async () => {
    const source = `resource "aws_iam_role_policy_attachment" "a" {}
      resource "aws_eks_cluster" "c" { depends_on = [aws_iam_role_policy_attachment.a] }`;
    const { dependsOn } = await timelineOf(source, ['+aws_iam_role_policy_attachment.a 0 4', '+aws_eks_cluster.c 4 9']);
    expect(dependsOn[0].caution).toContain('probably needed');
  });

  test('is left out, with a note, among very many', async () => {
    const numbers = Array.from({ length: 40 }, (_, i) => i);
    const source = numbers.map((i) => declare(`r${i}`, i ? `depends_on = [t.r${i - 1}]` : '')).join('');
    const diagnosis = await diagnose(
      withRun(
        source,
        inBatches((i) => `t.r${i}`, 40, 1),
      ),
    );
    expect(diagnosis.timeline.dependsOn).toHaveLength(25);
    expect(toMarkdown(diagnosis)).toMatch(/30 more steps[^]*14 more are left out/);
  });
});

describe('the limit on parallelism', () => {
  const MANY = declare('a', 'count = 25');
  const held = ({ steps }) => steps.filter((step) => step.held).length;

  test.each([
    [10, 15, 'default limit of 10'],
    [2, 23, 'looks like `-parallelism=2`'],
    [1, 24, 'looks like `-parallelism=1`'],
    [20, 5, 'looks like `-parallelism=20`'],
  ])('of %d shows in the steps, with source and without', async (slots, count, words) => {
    for (const source of [MANY, {}]) {
      const timeline = await timelineOf(
        source,
        inBatches((i) => `t.a[${i}]`, 25, slots),
      );
      expect(held(timeline)).toBe(count);
      expect(timeline.notes[0]).toContain(words);
      expect(timeline.notes[0]).toContain('`-parallelism=25` the run would take about 2 s');
    }
  });

  test('is not read into a chain, or into one wait that the source has lost', async () => {
    expect(held(await timelineOf(SITE, SITE_RUN))).toBe(0);
    expect(held(await timelineOf(declare('a') + declare('b'), ['+t.a 0 2', '+t.b 2 4']))).toBe(0);
  });

  test('is taken from the command, and holds in a replay', async () => {
    const steps = ['+t.a 0 2', '+t.b 2 4', '+t.c 4 6'];
    const source = declare('a') + declare('b') + declare('c', 'depends_on = [t.b]');
    const timeline = await timelineOf(source, steps, { parallelism: 1 });
    expect([held(timeline), ...prices(timeline)]).toEqual([1, 't.c t.b 0']);
  });
});
