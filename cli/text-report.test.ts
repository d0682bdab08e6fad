import { expect, test } from 'vitest';
import { folderWith, unknot } from '../testing/command.js';
import { INNER, LONG_NAMES, ROTATION, WORKERS } from '../testing/long-names.js';

/** The JSON of a plan that replaces two pairs, of which each depends on itself both ways round. */
function planWithTwoCycles() {
  const dependencies = Object.entries({ 't.a': 't.b', 't.b': 't.a', 't.c': 't.d', 't.d': 't.c' });
  const resources = dependencies.map(([address, other]) => ({ address, provider_name: 't', depends_on: [other] }));
  return JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.15.5',
    complete: true,
    resource_changes: resources.map(({ address }) => ({ address, change: { actions: ['delete', 'create'] } })),
    prior_state: { values: { root_module: { resources } } },
    configuration: {
      root_module: { resources: resources.map(({ address }) => ({ address, provider_config_key: 't' })) },
    },
  });
}

const reportOnPlan = (...flags) =>
  unknot(['check', 'plan.json', ...flags], { cwd: folderWith({ 'plan.json': planWithTwoCycles() }) }).stdout;

test.each(['text', 'markdown'])('the way out of several cycles is printed once as %s', (format) => {
  const report = reportOnPlan('--format', format);
  expect(report.match(/^ +terraform apply$/gm)).toHaveLength(1);
  expect(report).toContain('The runs under cycle 1 get past this cycle too');
});

test('a report on JSON alone names no outline, and says what its way out rests on', () => {
  const report = reportOnPlan();
  expect(report).toContain('warning: This graph is approximate');
  expect(report).not.toContain('plan-outline.json');
  expect(report).toContain('free of cycles only if');
});

const reportOnLongNames = (...flags) => unknot(['check', '.', ...flags], { cwd: folderWith(LONG_NAMES) }).stdout;

test('a cycle names its module once, and only --verbose and JSON repeat it', () => {
  const report = reportOnLongNames();
  expect(report).toContain(`Cycle 1: 2 members in ${INNER}\n`);
  expect(report).toContain('`settlement_report_processing_worker_instances` needs');
  expect(reportOnLongNames('--verbose')).toContain(`\`${INNER}.${WORKERS}\` needs`);
  expect(JSON.parse(reportOnLongNames('--json')).cycles[0].members).toContain(`${INNER}.${WORKERS}`);
});

test('what does not remove a cycle takes one line, unless it is asked for', () => {
  expect(reportOnLongNames()).toMatch(/^More depends_on.*--verbose says why\.$/m);
  expect(reportOnLongNames()).not.toContain('time_sleep');
  expect(reportOnLongNames('--verbose')).toContain('`time_sleep`: It is one more node');
});

test('the loop of a module that is called twice is printed once', () => {
  const files = { ...LONG_NAMES, 'second.tf': 'module "second" { source = "./modules/pipeline" }\n' };
  const report = unknot(['check', '.'], { cwd: folderWith(files) }).stdout;
  expect(report).toMatch(/^Cycle 2: 2 members in module\.\S+, on the same lines as cycle 1$/m);
  expect(report.match(/^ {2}Fix:/gm)).toHaveLength(1);
});

test('an impact leads with what is replaced, and calls only a sure update one', () => {
  const report = reportOnLongNames('--replace', ROTATION);
  expect(report.match(/^ {2}[a-z, ]+ \(\d+\)/gm).map((line) => line.trim())).toEqual([
    'replaced (2)',
    'changes, and may be replaced (8)',
    'updated in place (1)',
    'only waits (6)',
  ]);
  expect(report).not.toContain('bystander');
  expect(reportOnLongNames('--replace', ROTATION, '--verbose')).toContain('terraform_data.bystander_5');
});
