import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, unknot } from '../../testing/command.js';
import { repositoryWith, shell } from '../../testing/git.js';
import { ringOf } from '../../testing/source.js';

const CLEAN = 'resource "terraform_data" "a" {}\n';
const RING = ringOf(2);
const BROKEN = 'locals {\n  a =\n}\n';

/** Its plan fails where the condition holds. */
const failsIf = (condition) => `${CLEAN}variable "mode" { default = "names" }
resource "terraform_data" "b" {
  for_each = ${condition} ? toset([terraform_data.a.id]) : toset([])
}
`;
const BY_VARIABLE = failsIf('var.mode == "ids"');
const IDS = 'mode = "ids"\n';

const OPEN = `variable "in" {}
resource "terraform_data" "x" {}
output "id" { value = terraform_data.x.id }
`;
const KNOTTED = OPEN.replace('"x" {}', '"x" { input = var.in }');
const caller = (source, version) => `module "m" {
  source = "${source}"
  ${version ? `version = "${version}"` : ''}
  in = terraform_data.a.id
}
resource "terraform_data" "a" { input = module.m.id }
`;
const installed = (Version, text) => ({
  '.terraform/modules/m/main.tf': text,
  '.terraform/modules/modules.json': JSON.stringify({
    Modules: [{ Key: 'm', Source: 'registry.terraform.io/x/y/z', Version, Dir: '.terraform/modules/m' }],
  }),
});

/** Two calls of a module whose `count` fails for the id of a new resource. */
const calledWith = (first, second) => ({
  'm/main.tf': 'variable "in" {}\nresource "terraform_data" "x" { count = length(var.in) }',
  'main.tf': `${CLEAN}module "one" {\n source = "./m"\n in = ${first}\n}\nmodule "two" {\n source = "./m"\n in = ${second}\n}`,
});
const [KNOWN, UNKNOWN] = ['"x"', 'terraform_data.a.id'];

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function since(cwd, ...args) {
  const flags = ['--since', 'HEAD', '--json', '--fail-on', 'warning'];
  const { status, stdout, stderr } = unknot(['check', ...(args.length ? args : ['.']), ...flags], { cwd });
  const report = JSON.parse(stdout || '{}');
  const said = [report, ...(report.roots ?? [])].flatMap(({ diagnostics = [] }) => diagnostics);
  return { ...report, exit: status, said: said.map(({ message }) => message).join('\n') + stderr };
}

describe('files', () => {
  test.each([
    ['a variable file', BY_VARIABLE, { 'new.auto.tfvars': IDS }, []],
    ['a --var-file', BY_VARIABLE, { 'prod.tfvars': IDS }, ['.', '--var-file', 'prod.tfvars']],
    ['an override', BY_VARIABLE, { 'override.tf': 'variable "mode" { default = "ids" }' }, []],
    ['a data file', failsIf('try(file("MODE"), "") == "ids"'), { MODE: 'ids' }, []],
  ])('%s that is new breaks the plan anew', (_, source, added, args) => {
    const folder = write(repositoryWith(source), added);
    expect(since(folder, ...args)).toMatchObject({ exit: 1, findings: [{ rule: 'unknown-count' }] });
    shell(folder, 'commit');
    expect(since(folder, ...args)).toMatchObject({ exit: 0, findings: [], said: '' });
  });

  test('an edited --var-file is read as it was', () => {
    const folder = write(repositoryWith({ 'main.tf': BY_VARIABLE, 'p.tfvars': '' }), { 'p.tfvars': IDS });
    expect(since(folder, '.', '--var-file', 'p.tfvars').exit).toBe(1);
  });

  test('a variable file that the settings newly name was not used', () => {
    const folder = repositoryWith({ 'main.tf': BY_VARIABLE, 'p.tfvars': IDS });
    expect(since(write(folder, { 'unknot.config.json': '{ "varFile": ["p.tfvars"] }' })).exit).toBe(1);
  });

  test('values that git cannot hold count for both revisions, and are named', () => {
    const folder = repositoryWith({ 'main.tf': BY_VARIABLE, '.gitignore': '*.tfvars', 'terraform.tfvars': IDS });
    write(folder, { 'more.tf': 'locals {}', 'main.tf': `\n${BY_VARIABLE}` });
    expect(since(folder)).toMatchObject({ exit: 0, said: expect.stringContaining('`terraform.tfvars`') });
    const outside = join(folderWith({ 'p.tfvars': IDS }), 'p.tfvars');
    expect(since(repositoryWith(BY_VARIABLE), '.', '--var-file', outside).exit).toBe(0);
  });

  test('ignored source code passes only in a clean tree', () => {
    const folder = repositoryWith({ 'main.tf': CLEAN, '.gitignore': 'made.tf', 'made.tf': RING, template: '' });
    expect(since(folder).exit).toBe(0);
    const changed = since(write(folder, { template: 'ring' }));
    expect(changed).toMatchObject({ exit: 1, said: expect.stringContaining('`made.tf` is ignored by git') });
  });

  test('a checkout with CRLF is no change', () => {
    const folder = repositoryWith({ 'main.tf': failsIf('file("MODE") == "ids\\r\\n"'), MODE: 'ids\n' });
    shell(folder, 'git config core.autocrlf true; rm main.tf MODE; git checkout -q .');
    expect(unknot(['check', folder]).status).toBe(1);
    expect(since(folder).exit).toBe(0);
  });

  test.each(['', '$PWD/'])('a link to "%s…" leads where it did', (start) => {
    const folder = folderWith({ 'live/main.tf': BY_VARIABLE, 'a.tfvars': IDS, 'b.tfvars': '' });
    const link = (name) => `ln -sf ${start || '../'}${name}.tfvars live/terraform.tfvars`;
    shell(folder, `${link('a')}; commit`);
    expect(since(folder, 'live').exit).toBe(0);
    shell(folder, `${link('b')}; commit; ${link('a')}`);
    expect(since(folder, 'live').exit).toBe(1);
  });

  test('a module outside the repository is the same for both', () => {
    const folder = folderWith({ 'repo/main.tf': caller('../m'), 'm/main.tf': KNOTTED });
    shell(folder, 'cd repo; commit');
    expect(since(folder, 'repo')).toMatchObject({ exit: 0, status: 'No new cycles' });
  });
});

describe('a base that has moved on', () => {
  function branched(atFork, onMain, onBranch) {
    const folder = repositoryWith({ 'main.tf': atFork, onMain, onBranch });
    shell(folder, 'git branch work; cp onMain main.tf; commit; git checkout -q work; cp onBranch more.tf; commit');
    return folder;
  }
  const sinceMain = (cwd) => JSON.parse(unknot(['check', '.', '--since', 'main', '--json'], { cwd }).stdout);

  test("what it has mended is not the branch's doing", () => {
    const report = sinceMain(branched(RING, CLEAN, 'locals {}'));
    expect(report).toMatchObject({ status: 'No new cycles', since: { addedEdges: [] } });
  });

  test('what it has broken is no excuse', () => {
    expect(sinceMain(branched(CLEAN, RING, RING)).status).toBe('1 cycle');
  });

  test('what a merge in progress brings from it is old', () => {
    const folder = branched(CLEAN, RING, 'locals {}');
    shell(folder, 'git merge -q --no-commit main');
    expect(sinceMain(folder).status).toBe('No new cycles');
  });
});

test('a module that is moved away from under its call is an error, once', () => {
  const folder = repositoryWith({ 'live/main.tf': caller('../m'), 'm/main.tf': OPEN });
  shell(folder, 'mv m n');
  const { status, stdout } = unknot(['check', 'live', '--since', 'HEAD'], { cwd: folder });
  expect([status, stdout]).toEqual([1, expect.stringContaining('was there at `HEAD`, and is gone')]);
  shell(folder, 'commit');
  expect(since(folder, 'live').exit).toBe(0);
});

describe('downloads', () => {
  const repository = (version, text) =>
    repositoryWith({ '.gitignore': '.terraform', 'main.tf': caller('x/y/z', version), ...installed('1.2.0', text) });

  test('stand in for the same call, with the files that they read', () => {
    const folder = repository('~> 1.0', `variable "in" {}\n${failsIf('file("${path.module}/M") == "ids"')}${RING}`);
    write(folder, { '.terraform/modules/m/M': 'ids' });
    expect(since(folder)).toMatchObject({ exit: 0, said: '', since: { addedEdges: [] } });
  });

  test('do not for a wider range that they also fit', () => {
    const report = since(write(repository('~> 1.0', KNOTTED), { 'main.tf': caller('x/y/z', '~> 1.2') }));
    expect(report).toMatchObject({ exit: 1, cycles: [{ certain: true }] });
    expect(report.said).toContain('What `module.m` asked for at `HEAD` is not at hand');
  });

  test('a harmless new version passes', () => {
    const report = since(write(repository('1.0.0', OPEN), { 'main.tf': caller('x/y/z', '1.2.0') }));
    expect(report).toMatchObject({ exit: 0, status: 'No cycles', since: { addedEdges: [], removedCycles: 0 } });
  });

  test('a possible cycle through a call that asks for something else is new', () => {
    const folder = repositoryWith(caller('x/y/z', '1.0.0'));
    expect(since(folder).exit).toBe(0);
    expect(since(write(folder, { 'main.tf': caller('x/y/z', '2.0.0') })).cycles).toHaveLength(1);
  });
});

describe('submodules', () => {
  function superproject() {
    const folder = folderWith({ 'm/main.tf': OPEN, 'top/main.tf': caller('./m'), knotted: KNOTTED });
    shell(folder, 'cd m; commit; cd ../top; git init -q -b main; git submodule -q add ../m m; commit');
    shell(folder, 'cp knotted m/main.tf; cd m; commit; cd ../top/m; git pull -q origin main');
    return join(folder, 'top');
  }

  test('a bump that closes a loop is new, and then old', () => {
    const top = superproject();
    expect(since(top)).toMatchObject({ exit: 1, said: '', cycles: [{ certain: true }] });
    shell(top, 'commit');
    expect(since(top)).toMatchObject({ exit: 0, said: '', status: 'No new cycles' });
  });

  test('one that is not checked out passes, and is named once it is bumped', () => {
    const top = superproject();
    shell(top, 'commit; git submodule -q deinit m');
    expect(since(top)).toMatchObject({ exit: 0, status: 'Cannot tell' });
    shell(top, 'git reset -q --soft HEAD~');
    expect(since(top)).toMatchObject({ exit: 1, said: expect.stringContaining('not checked out') });
  });

  test('an old commit that a shallow clone lacks is named', () => {
    const top = superproject();
    shell(top, 'rm -rf m; git clone -q --depth 1 file://$PWD/../m m');
    expect(since(top)).toMatchObject({ exit: 1, said: expect.stringContaining('has not been fetched') });
  });
});

describe('roots', () => {
  test('a renamed root keeps its old cycle, and a copy does not', () => {
    const files = { '.gitignore': '.terraform', 'a/main.tf': caller('x/y/z') };
    const folder = repositoryWith(files);
    write(join(folder, 'a'), installed('1.0.0', KNOTTED));
    shell(folder, 'mkdir live; cp -r a live/b');
    expect(since(folder, '.', '--all-roots').exit).toBe(1);
    shell(folder, 'rm -r a');
    expect(since(folder, '.', '--all-roots')).toMatchObject({ exit: 0, status: 'No new cycles' });
    expect(since(join(folder, 'live/b')).exit).toBe(0);
  });

  test('an old loop of states is old for one root too', () => {
    const reads = (own, other) => `terraform {\n backend "local" { path = "../${own}.tfstate" }\n}
data "terraform_remote_state" "s" {\n backend = "local"\n config = { path = "../${other}.tfstate" }\n}`;
    const folder = repositoryWith({ 'a/main.tf': reads('a', 'b'), 'b/main.tf': reads('b', 'a') });
    expect(unknot(['check', folder, '--root', 'a']).stdout).toContain('state-cycle');
    expect(since(folder, '.', '--root', 'a').exit).toBe(0);
  });

  test('a root that was past a limit already fails no branch', () => {
    const deep = `locals { a = ${'['.repeat(300)}${']'.repeat(300)} }`;
    const folder = repositoryWith({ 'a/main.tf': deep, 'b/main.tf': RING });
    expect(since(folder, '.', '--all-roots')).toMatchObject({ exit: 0, status: 'Cannot tell' });
    expect(since(write(folder, { 'a/main.tf': CLEAN }), '.', '--all-roots').exit).toBe(0);
    expect(since(write(folder, { 'c/main.tf': deep }), '.', '--all-roots').exit).toBe(1);
  });

  test('PATHs are compared from outside their repository, and must share it', () => {
    const folder = folderWith({ 'r/a/main.tf': RING, 'r/b/main.tf': RING, 's/main.tf': RING });
    shell(folder, 'cd r; commit; cd ../s; commit');
    expect(since(folder, 'r/a', 'r/b').exit).toBe(0);
    expect(since(folder, 'r/a', 's')).toMatchObject({ exit: 2, said: expect.stringContaining('one git repository') });
  });

  test('a revision that is not there is refused', () => {
    const { status, stderr } = unknot(['check', repositoryWith(RING), '--since', 'HEAD~1']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('fetch the history')]);
  });
});

describe.each([
  ['--since', ['--since', 'HEAD']],
  ['a baseline', ['--baseline', 'known.json']],
])('with %s', (_, flags) => {
  function checkAfter(before, after, ...more) {
    const cwd = repositoryWith(before);
    unknot(['check', '.', '--all-roots', '--write-baseline', 'known.json'], { cwd });
    return unknot(['check', '.', ...flags, ...more], { cwd: write(cwd, after) });
  }

  test.each([[[]], [['--all-roots']]])('an old gap is named, and fails nothing: %j', (more) => {
    const { status, stdout } = checkAfter(BROKEN, { 'main.tf': `\n\n${BROKEN}` }, '--fail-on', 'warning', ...more);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Cannot tell[^]*main\.tf:4/);
  });

  test('the same fault in another place is new', () => {
    expect(checkAfter(BROKEN, { 'more.tf': BROKEN }).status).toBe(1);
    expect(checkAfter(BROKEN, { 'main.tf': BROKEN.replace('a =', 'b =') }).status).toBe(1);
  });

  test('hidden cycles are not called none', () => {
    expect(checkAfter(RING, {}).stdout).toMatch(/^No new cycles/);
    expect(checkAfter(RING, {}, '--format', 'markdown', '--all-roots').stdout).toMatch(/^## Unknot: No new cycles/);
    expect(checkAfter(CLEAN, {}).stdout).toMatch(/^No cycles/);
  });

  test('an old error of a module is new for another call', () => {
    const { status, stdout } = checkAfter(calledWith(UNKNOWN, KNOWN), calledWith(UNKNOWN, UNKNOWN));
    expect([status, stdout]).toEqual([1, expect.stringContaining('`module.two.terraform_data.x` is not known')]);
    expect(checkAfter(calledWith(UNKNOWN, UNKNOWN), calledWith(KNOWN, UNKNOWN)).status).toBe(0);
  });

  test('a cycle is new when it gains a member, and not when it loses one', () => {
    expect(checkAfter(ringOf(3), { 'main.tf': RING }).status).toBe(0);
    expect(checkAfter(RING, { 'main.tf': ringOf(3) }).status).toBe(1);
  });

  test('a cycle is new when it becomes certain, and not the other way round', () => {
    const possible = caller('x/y/z');
    const certain = possible.replace('input = module.m.id', 'depends_on = [module.m]');
    expect(checkAfter(possible, { 'main.tf': certain }).status).toBe(1);
    expect(checkAfter(certain, { 'main.tf': possible }, '--fail-on', 'warning').status).toBe(0);
  });
});

test('a baseline without severities holds all that it names', () => {
  const known = { '.': ['cycle:terraform_data.r0,terraform_data.r1'] };
  const cwd = folderWith({ 'main.tf': RING, 'known.json': JSON.stringify({ version: 1, known }) });
  expect(unknot(['check', '.', '--baseline', 'known.json'], { cwd }).status).toBe(0);
});

test('a baseline without severities holds a finding for every call', () => {
  const known = { '.': ['unknown-count:module.one.terraform_data.x'] };
  const cwd = folderWith({ ...calledWith(UNKNOWN, UNKNOWN), 'known.json': JSON.stringify({ version: 1, known }) });
  expect(unknot(['check', '.', '--baseline', 'known.json'], { cwd }).status).toBe(0);
});

test("one call's warning does not hide another's error", () => {
  const perhaps = `${UNKNOWN}\n count = var.copies`;
  const severities = (second) => {
    const cwd = folderWith({ ...calledWith(perhaps, second), 'copies.tf': 'variable "copies" {}' });
    return JSON.parse(unknot(['check', '.', '--json'], { cwd }).stdout).findings.map(({ severity }) => severity);
  };
  expect([KNOWN, UNKNOWN].map(severities)).toEqual([['warning'], ['error']]);
});
