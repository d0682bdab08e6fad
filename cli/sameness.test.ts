// One project, one answer: every case goes through the command, the library, and both ways into the page.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeAll } from '../analysis/index.js';
import { diagnose, InputError } from '../api/analysis.js';
import { decodeText, inputKind, isInputPath } from '../parser/index.js';
import { expectedCases, foldersIn } from '../scripts/cases/expected.js';
import { folderWith, unknot } from '../testing/command.js';
import { pick, show } from '../testing/picking.js';
import { readServed, servedPath } from './server/served-path.js';

const RECORDED = ['graph', 'cycles', 'timing', 'functions'].flatMap((group) => foldersIn(join('cases', group)));
const CASES = [
  ...RECORDED.filter((path) => statSync(path).isDirectory()).map((path) => join(path, 'config')),
  ...expectedCases().map((path) => join(path, 'files')),
].filter((folder) => readdirSync(folder, { recursive: true }).some(isInputPath));

function bytesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path))]);
}

const REFUSED = 'refused';

async function asJson(answer) {
  try {
    return JSON.parse(JSON.stringify(await answer()));
  } catch (error) {
    if (error instanceof InputError) return REFUSED;
    throw error;
  }
}

function ofCommand(folder, root) {
  const { stdout, status } = unknot(['check', folder, '--root', root, '--json']);
  return status === 2 ? REFUSED : JSON.parse(stdout);
}

const ofPage = (inputs, root) => asJson(async () => describeAll((await show({ ...inputs, root })).base.analysis));

async function expectOneAnswer(folder) {
  const bytes = bytesIn(folder);
  const decoded = bytes.map(([path, content]) => [path, decodeText(content)]);
  // Handing an error to the library is as `--error` is to the command.
  const texts = new Map(decoded.filter(([, text]) => inputKind(text) !== 'cycle-error'));
  const dropped = await pick(new Map(bytes.map(([path, content]) => [`dropped/${path}`, content])));
  const { inputs: served, project } = await readServed(servedPath(folder));
  expect(project.roots).not.toEqual([]);
  const answers = [];
  for (const root of project.roots) {
    const answer = ofCommand(folder, root);
    expect(await asJson(() => diagnose(texts, { root, fragment: false })), `library: ${root}`).toEqual(answer);
    expect(await ofPage(dropped, root), `dropped: ${root}`).toEqual(answer);
    expect(await ofPage(served, root), `served: ${root}`).toEqual(answer);
    answers.push(answer);
  }
  return answers;
}

test.each(CASES)('%s', async (files) => {
  const folder = folderWith({});
  await cp(files, folder, { recursive: true, verbatimSymlinks: true });
  await expectOneAnswer(folder);
});

const selfReferenceIf = (count) => `
  variable "n" { default = 0 }
  resource "terraform_data" "a" {
    count = ${count}
    input = terraform_data.a[0].id
  }`;

test.each([
  ['a file that a function reads', 'length(jsondecode(file("list.json")))', { 'list.json': '[]' }, 'No cycles'],
  ['a template', 'tonumber(templatefile("n.tftpl", { n = 0 }))', { 'n.tftpl': '${n}' }, 'No cycles'],
  ['the names in a folder', 'length(fileset("sites", "*.html"))', { 'sites/a.html': '<p>' }, '1 cycle'],
  [
    'the variable file of the settings',
    'var.n',
    { 'unknot.config.json': '{ "varFile": ["env/prod.tfvars"] }', 'env/prod.tfvars': 'n = 1' },
    '1 cycle',
  ],
])('%s counts everywhere', async (_, count, files, status) => {
  expect(await expectOneAnswer(folderWith({ 'main.tf': selfReferenceIf(count), ...files }))).toMatchObject([
    { status },
  ]);
});

test('the rules of the settings hold everywhere', async () => {
  const folder = folderWith({
    'main.tf': 'resource "terraform_data" "a" {\n  lifecycle { ignore_changes = all }\n}',
    'unknot.config.json': '{ "rules": { "ignore-all-changes": "error" } }',
  });
  expect(await expectOneAnswer(folder)).toMatchObject([{ findings: [{ severity: 'error' }] }]);
});

test('settings that lie below the opened folder are named everywhere', async () => {
  const folder = folderWith({
    'dev/main.tf': 'locals {}',
    'prod/main.tf': 'locals {}',
    'prod/unknot.config.json': '{}',
  });
  expect(await expectOneAnswer(folder)).toMatchObject([
    { diagnostics: [] },
    { diagnostics: [{ message: expect.stringContaining('`prod/unknot.config.json` is not used') }] },
  ]);
});

test('a stack that is not generated, its variable files and a template count everywhere', async () => {
  const folder = folderWith({
    'live/terragrunt.stack.hcl':
      'unit "a" {\n  source = "../catalog"\n  path = "a"\n  values = { part = "./counted" }\n}',
    'catalog/terragrunt.hcl': `
      terraform {
        source = "\${find_in_parent_folders("modules")}//app"
        extra_arguments "values" {
          commands           = ["plan"]
          optional_var_files = [find_in_parent_folders("common.tfvars")]
        }
      }
      inputs = { part = values.part }`,
    'catalog/more.tf.j2': '{{ more }}',
    'common.tfvars': 'n = 1',
    'modules/app/main.tf': 'variable "n" {}\nvariable "part" {}\nmodule "part" {\n  source = var.part\n  n = var.n\n}',
    'modules/app/counted/main.tf': selfReferenceIf('var.n'),
  });
  expect(await expectOneAnswer(folder)).toMatchObject([
    { status: '1 cycle', diagnostics: [{ location: { file: 'catalog/more.tf.j2' } }] },
  ]);
});
