import { expect, test } from 'vitest';
import { folderWith, unknot } from '../testing/command.js';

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
