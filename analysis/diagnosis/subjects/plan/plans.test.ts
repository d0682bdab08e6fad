import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { PbfWriter } from 'pbf';
import { expect, test } from 'vitest';
import { printOutline } from '../../../../parser/plan/index.js';
import { diagnose } from '../../../../testing/source.js';
import { planBytes, PLANS, SECRET } from '../../../../testing/plans.js';
import { commandLine, openPlan } from '../../../index.js';

const recorded = readdirSync(PLANS).filter((name) => existsSync(`${PLANS}/${name}/verdict.json`));
const filesOf = (name, file) => openPlan('tfplan', planBytes(name, file));
const diagnosisOf = async (name, options) => diagnose(await filesOf(name), options);
// A deposed object's key is random.
const plain = (id) => id.replace(/ \(destroy deposed \w+\)/, ' (destroy deposed)');

function waitsOf(id, edges) {
  const reached = new Set([id]);
  for (const each of reached) for (const { from, to } of edges) if (from === each) reached.add(to);
  reached.delete(id);
  return [...reached].map(plain);
}

test.each(recorded)("%s has Terraform's changes, order and cycles", async (name) => {
  const verdict = JSON.parse(readFileSync(`${PLANS}/${name}/verdict.json`, 'utf8'));
  const [{ waits, cycles: loops }] = verdict.graphs;
  const { changes, nodes, edges, cycles } = await diagnosisOf(name);
  const keyOf = ({ address, deposed }) => (deposed ? `${address} (deposed ${deposed})` : address);
  expect(Object.fromEntries(changes.map((each) => [keyOf(each), each.actions.join('-')]))).toEqual(verdict.changes);

  const objectsIn = (ids) => ids.filter((id) => id in waits).sort();
  const objects = nodes.filter(({ id }) => plain(id) in waits);
  expect(Object.fromEntries(objects.map(({ id }) => [plain(id), objectsIn(waitsOf(id, edges))]))).toEqual(waits);
  expect(cycles.map(({ members }) => objectsIn(members.map(plain)))).toEqual(loops);

  for (const { fixes } of cycles) {
    const { runs } = fixes.find((fix) => fix.runs);
    expect(runs.at(-1).args.filter((flag) => !flag.startsWith('-var-file'))).toEqual(['apply']);
    for (const run of runs.keys()) expect((await diagnosisOf(name, { run })).cycles).toEqual([]);
  }
});

test.each(recorded)('a what-if that cuts no loop leaves the cycles of %s as they are', async (name) => {
  const factsOf = ({ cycles }) => cycles.map(({ members, certain, phase }) => ({ members, certain, phase }));
  const cut = await diagnosisOf(name, { cuts: [{ from: 'a.b', to: 'c.d' }] });
  expect(factsOf(cut)).toEqual(factsOf(await diagnosisOf(name)));
});

test('a replacement is traced through a deferred read to its first cause', async () => {
  const { changes, dataSources } = await diagnosisOf('deferred-read-replaces');
  const [read] = dataSources.filter((source) => source.read === 'apply');
  const replaced = changes.find(({ because }) => because.slice(1).includes(read.id));
  expect(replaced.actions).toEqual(['delete', 'create']);
  expect(replaced.because.at(-1)).toBe(read.because.at(-1));
});

test.each(['tfplan', 'plan.json'])('no value of %s is kept', async (file) => {
  const bytes = planBytes('removed-listener', file);
  const whole = file === 'tfplan' ? Buffer.concat(Object.values(unzipSync(bytes))) : bytes;
  expect(String(whole)).toContain(SECRET);
  const files = await filesOf('removed-listener', file);
  const diagnosis = await diagnose(files);
  expect(diagnosis.changes).toHaveLength(4);
  expect(JSON.stringify([[...files], diagnosis])).not.toContain(SECRET);
});

test('the JSON of a plan is approximate alone, and takes its lines and locals from the source beside it', async () => {
  const json = await filesOf('removed-listener', 'plan.json');
  const binary = await filesOf('removed-listener');
  expect(JSON.stringify(await diagnose(json))).toContain('This graph is approximate');
  const beside = await diagnose(new Map([...binary, ...json]));
  expect(JSON.stringify(beside)).not.toContain('This graph is approximate');
  const { because } = beside.changes.find(({ address }) => address === 'terraform_data.health_check');
  expect(because).toContain('local.endpoint');
});

test('the JSON of a plan does not deny a cycle that rests on a flag that it leaves out', async () => {
  const { status, diagnostics } = await diagnose(await filesOf('removed-listener', 'plan.json'));
  expect(status).toBe('Cannot tell');
  expect(diagnostics[0].message).toContain('`terraform_data.old_listener` was `create_before_destroy`');
});

function withVersion(version) {
  const entries = unzipSync(planBytes('targeted'));
  entries.tfplan[1] = version;
  return zipSync(entries);
}

test.each([
  ['cut off', () => planBytes('targeted').subarray(0, 900), /cut off/],
  ['of an unknown version', () => withVersion(9), /show -json/],
  ['encrypted', () => Buffer.from('{"meta":{},"encrypted_data":"AAAA","encryption_version":"v0"}'), /encrypted/],
  [
    'state',
    () => Buffer.from('{"version":4,"terraform_version":"1.9.0","serial":1,"lineage":"x","resources":[]}'),
    /plan -out/,
  ],
])('a plan that is %s is refused by name', async (_, bytesOf, message) => {
  await expect(openPlan('tfplan', bytesOf())).rejects.toThrow(message);
});

const stagesOf = ({ cycles }) => cycles[0].fixes.find(({ runs }) => runs);

test.each([
  ['is alone', {}, true],
  ['lies beside another value', { 'main.tf': '', 'terraform.tfvars': 'password = "other"' }, true],
  ['lies beside a file that must be named', { 'main.tf': '', 'prod.tfvars': `password = "${SECRET}"` }, true],
  ['lies beside its value', { 'main.tf': '', 'a.auto.tfvars': `password = "${SECRET}"` }, false],
])('the slot for the variables of a plan that %s', async (_, beside, hasSlot) => {
  const files = await openPlan('tfplan', planBytes('removed-listener'), new Map(Object.entries(beside)));
  const { runs, summary } = stagesOf(await diagnose(files));
  expect(runs.map(({ args }) => args.includes('-var-file=<FILL_IN>'))).toEqual([hasSlot, hasSlot]);
  expect(summary.includes('`password`')).toBe(hasSlot);
  expect(JSON.stringify([...files])).not.toContain(SECRET);
});

test('an outline that does not say which variables were given has a slot for all', async () => {
  const files = new Map(await filesOf('removed-listener'));
  files.set('plan-outline.json', files.get('plan-outline.json').replace(/"variables":\[.*?\],/, ''));
  expect(stagesOf(await diagnose(files)).runs[1].args).toEqual(['apply', '-var-file=<FILL_IN>']);
});

test('a plan that OpenTofu wrote gets its commands', async () => {
  const entries = unzipSync(planBytes('removed-listener'));
  entries['.terraform.lock.hcl'] = Buffer.from('# This file is maintained automatically by "tofu init".');
  const { runs } = stagesOf(await diagnose(await openPlan('tfplan', zipSync(entries))));
  expect(runs.map(({ program }) => program)).toEqual(['tofu', 'tofu']);
});

/** Of two backend entries, the later one counts. */
function madeIn(workspace) {
  const writer = new PbfWriter();
  writer.writeMessage(
    13,
    (_, backend) => {
      backend.writeStringField(2, SECRET);
      backend.writeStringField(3, workspace);
    },
    undefined,
  );
  const entries = unzipSync(planBytes('reference-reversed'));
  return zipSync({ ...entries, tfplan: Buffer.concat([entries.tfplan, writer.finish()]) });
}

test.each([
  ['prod', 'TF_WORKSPACE=prod terraform apply'],
  ['default', 'terraform apply'],
])('the commands for a plan of the workspace %s', async (workspace, command) => {
  const files = await openPlan('tfplan', madeIn(workspace));
  const last = stagesOf(await diagnose(files)).runs.at(-1);
  expect(last.args).toEqual(['apply']);
  expect(commandLine(last)).toBe(command);
  expect(JSON.stringify([...files])).not.toContain(SECRET);
});

test('an outline that does not name its workspace asks for it', async () => {
  const files = new Map(await filesOf('reference-reversed'));
  files.set('plan-outline.json', files.get('plan-outline.json').replace('"workspace":"default"', '"other":0'));
  expect(stagesOf(await diagnose(files)).summary).toContain('in the workspace that the plan was made in');
});

test.each([
  ['moved {\nfrom = t.old\nto = t.db\n}', true],
  ['', false],
])('a plan that excludes an object says whether a move may stop the runs', async (moved, isWarned) => {
  const files = new Map(await filesOf('reference-reversed'));
  const outline = JSON.parse(files.get('plan-outline.json'));
  const objects = [...outline.objects, { address: 't.db', provider: 't', dependencies: [] }];
  files.set('plan-outline.json', printOutline({ ...outline, program: 'tofu', excludes: ['t.db'], objects }));
  files.set('moved.tf', moved);
  const { costs } = stagesOf(await diagnose(files));
  expect(costs.some((cost) => cost.includes('still to be moved'))).toBe(isWarned);
});
