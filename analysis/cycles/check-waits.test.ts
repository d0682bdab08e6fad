import { expect, test } from 'vitest';
import { diagnosisOf, kindsOffered, withFix } from '../../testing/source.js';

const CHECK = `
check "up" {
  data "http" "probe" {
    url = "https://example.test"
  }
  assert {
    condition     = data.http.probe.status_code == 200
    error_message = "Down."
  }
}
`;
const APP = `variable "id" {\n  default = 1\n}\nresource "terraform_data" "app" {}\noutput "name" {\n  value = 1\n}\n`;
const rootWith = (waiter, call = '') => ({
  'main.tf': `variable "n" {}\nmodule "app" {\n  source = "./app"\n  ${call}\n}\n${waiter}\n`,
  'app/main.tf': APP + CHECK,
});
const resource = (body) => `resource "terraform_data" "after" {\n  ${body}\n}`;
const WAIT = 'depends_on = [module.app]';

// Each status is what `terraform plan` shows, but for the count that only a run has.
test.each([
  ['depends_on', rootWith(resource(WAIT)), '1 cycle'],
  ['a reference to the whole module', rootWith(resource('input = module.app')), '1 cycle'],
  ['a reference to one output', rootWith(resource('input = module.app.name')), 'No cycles'],
  ['an output that waits', rootWith(`output "x" {\n  value = 1\n  ${WAIT}\n}`), 'No cycles'],
  ['a resource with no instances', rootWith(resource(`count = 0\n${WAIT}`)), 'No cycles'],
  ['a module with no instances', rootWith(resource(WAIT), 'count = 0'), 'No cycles'],
  ['a count that is not given', rootWith(resource(`count = var.n\n${WAIT}`)), '1 possible cycle'],
  ['an opaque module', rootWith(`module "far" {\n  source = "a/b/c"\n  ${WAIT}\n}`), '1 possible cycle'],
])('a module with a check, and %s', async (_, source, status) => {
  expect((await diagnosisOf(source)).status).toBe(status);
});

test('the fix waits for the resources at every depth, and for what the module is given', async () => {
  const { fix, files, after } = await withFix('narrow-depends-on', {
    ...rootWith(`resource "terraform_data" "first" {}\n${resource(WAIT)}`, 'id = terraform_data.first.id'),
    'app/main.tf': `${APP}module "probe" {\n  source = "../probe"\n}\n`,
    'probe/main.tf': `resource "terraform_data" "inner" {}\n${CHECK}`,
  });
  expect([fix.safety, fix.costs, after.status]).toEqual(['safe', [], 'No cycles']);
  expect(files.get('app/main.tf')).toContain('depends_on = [terraform_data.app, var.id, module.probe.ready]');
  expect(files.get('probe/main.tf')).toContain('depends_on = [terraform_data.inner]');
});

test('no fix frees a part of the module that waits, and dropping the wait is a guess', async () => {
  const source = {
    ...rootWith(`module "next" {\n  source = "./next"\n  ${WAIT}\n}`),
    'next/main.tf': 'resource "terraform_data" "a" {}\ndata "http" "b" {\n  url = "https://example.test"\n}\n',
  };
  expect(await kindsOffered(source)).toEqual(['narrow-depends-on', 'drop-depends-on']);
  expect((await withFix('drop-depends-on', source)).fix.safety).toBe('unverified');
});

test('a graph from Terraform shows the loop as possible', async () => {
  const edges = [
    ['terraform_data.after (expand)', 'module.app (close)'],
    ['module.app (close)', 'module.app.data.http.probe (expand)'],
    ['module.app.data.http.probe (expand)', 'module.app.check.up (report)'],
  ];
  const dot = `digraph {\n${edges.map(([from, to]) => `"[root] ${from}" -> "[root] ${to}"`).join('\n')}\n}\n`;
  expect((await diagnosisOf({ 'graph.dot': dot })).status).toBe('1 possible cycle');
});
