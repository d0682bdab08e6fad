import { describe, expect, test } from 'vitest';
import { declare } from '../../../testing/apply-runs.js';
import { withRun } from '../../../testing/runs.js';
import { analyse } from '../../../testing/source.js';
import { applyEdits } from '../../editing/index.js';
import { findFix, fixesOf, fixWithEdits, summarise, withFixes } from '../index.js';
import { suspicionOf } from './suspects.js';

async function inquire(files) {
  const analysis = await analyse(files);
  const [{ errors, run }] = analysis.printouts;
  return { analysis, ...suspicionOf(analysis, errors[0], run) };
}

const suspectsOf = async (source, steps, settings?) => (await inquire(withRun(source, steps, settings))).suspects;

describe('a suspect', () => {
  const STEPS = ['+t.early 0 1', '+t.slow 0 5', '+t.f[0] 1 2!', '+t.f[1] 1 3', '+t.next 5 6'];

  test('was not done when the step began, and is no instance of its block', async () => {
    const source = declare('early') + declare('slow') + declare('f', 'count = 2') + declare('next', 'x = t.slow.id');
    expect(await suspectsOf(source, STEPS)).toEqual(['t.slow', 't.next']);
    expect(await suspectsOf({}, STEPS)).toEqual(['t.slow', 't.next']);
  });

  test('is not ordered with it in either direction', async () => {
    const source = declare('slow') + declare('f', 'depends_on = [t.slow]') + declare('next', 'x = t.f');
    expect(await inquire(withRun(source, STEPS))).toMatchObject({ suspects: [], nowOrdered: ['t.slow'] });
  });

  test('may lie behind a module without source', async () => {
    const source = `module "m" {\n source = "some/remote/module"\n x = t.slow.id\n}\n${declare('slow')}`;
    const steps = ['+t.slow 0 5', '+module.m.t.f 0 1!', '+module.m.t.g 0 3'];
    expect(await inquire(withRun(source, steps))).toMatchObject({
      suspects: ['module.m.t.g', 't.slow'],
      nowOrdered: [],
    });
  });

  test('in another instance of the module is not taken for mended', async () => {
    const files = {
      'main.tf': 'module "m" {\n source = "./m"\n count = 2\n}',
      'm/main.tf': declare('a') + declare('b', 'x = t.a.id'),
    };
    const steps = ['+module.m[0].t.a 0 1', '+module.m[1].t.a 0 5', '+module.m[0].t.b 1 2!'];
    expect((await inquire(withRun(files, steps))).nowOrdered).toEqual([]);
  });

  test('ranks by the error, then by what is rarely shared, and last where it failed too', async () => {
    const source =
      'variable "all" {}\nvariable "rare" {}\n' +
      declare('f', 'x = [var.all, var.rare]', 'name = "hunter2-queue"') +
      declare('failed', 'x = var.all') +
      declare('common', 'x = var.all') +
      declare('word', 'x = var.all', 'queue = "/hunter2-queue/"') +
      declare('rare', 'x = [var.all, var.rare]') +
      declare('named');
    const steps = ['+t.f 0 1!', '+t.failed 0 1!', '+t.common 0 3', '+t.word 0 3', '+t.rare 0 3', '+t.named 0 3'];
    const { suspects, leads } = await inquire(withRun(source, steps, { mentions: ['t.named'] }));
    expect(suspects).toEqual(['t.named', 't.word', 't.rare', 't.common', 't.failed']);
    expect(leads[2].sentence).toContain('`var.rare`');
    expect(JSON.stringify(leads)).not.toContain('hunter2');
  });

  test('with many instances crowds out no other', async () => {
    const many = Array.from({ length: 300 }, (_, i) => `+t.many[${i}] 0 3`);
    const { suspects, leads } = await inquire(withRun({}, ['+t.f[7] 0 1!', ...many, '+t.one 0 3']));
    expect(suspects).toHaveLength(100);
    expect(suspects).toContain('t.one');
    expect(leads.map(({ address }) => address)).toEqual(['t.many[7]', 't.one']);
  });
});

describe('its depends_on', () => {
  test('is a guess, crosses modules, and is found by its id and by its edits', async () => {
    const source = { 'main.tf': `module "m" {\n  source = "./m"\n}\n${declare('f')}`, 'm/main.tf': declare('slow') };
    const files = withRun(source, ['+module.m.t.slow 0 5', '+t.f 0 1!']);
    const { analysis, leads } = await inquire(files);
    const [report] = fixesOf(analysis, leads[0].id);
    expect(report).toMatchObject({ kind: 'add-depends-on', safety: 'unverified', resolves: true });
    const { edits } = findFix(analysis, report.id);
    expect(fixWithEdits(await analyse(files), edits).id).toBe(report.id);
    expect(await inquire(applyEdits(files, edits))).toMatchObject({ suspects: [], nowOrdered: ['module.m.t.slow'] });
  });

  test('is worked out only when shown', async () => {
    const { analysis } = await inquire(withRun(declare('slow') + declare('f'), ['+t.slow 0 5', '+t.f 0 1!']));
    const summary = summarise(analysis);
    expect(summary.reported[0].leads[0].fixes).toEqual([]);
    expect(withFixes(summary, analysis).reported[0].leads[0].fixes).toHaveLength(1);
    expect(summary.findings).toEqual([]);
  });

  test('goes on the suspect where a destroy failed', async () => {
    const source = declare('f') + declare('user') + declare('new');
    const { analysis, suspects, leads } = await inquire(withRun(source, ['-t.f 0 1!', '-t.user 0 5', '+t.new 0 5']));
    expect(suspects).toEqual(['t.user']);
    expect(fixesOf(analysis, leads[0].id)[0].title).toBe('Make `t.user` wait for `t.f`');
  });

  test('is not offered for what the source no longer has', async () => {
    const { analysis, leads } = await inquire(withRun(declare('f'), ['+t.f 0 1!', '-t.old 0 5']));
    expect(leads[0].sentence).toContain('destroyed');
    expect(fixesOf(analysis, leads[0].id)).toEqual([]);
  });
});
