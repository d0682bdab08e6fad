import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromPermalink } from '../../analysis/sharing/index.js';
import { folderWith, unknot } from '../../testing/command.js';
import { pick, show } from '../../testing/picking.js';

const callOf = (source) => `module "m" {\n  source = "${source}"\n  x = module.m.o\n}\n`;
const PASSES_ON = 'variable "x" {}\nmodule "s" {\n  source = "../s"\n  x = var.x\n}\noutput "o" { value = module.s.o }';
const PLAIN = 'resource "terraform_data" "a" {}\n';

function linked(source, links) {
  const folder = folderWith(source);
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, link));
  return folder;
}

const reportOf = (...args) => JSON.parse(unknot(['check', ...args, '--json']).stdout);

async function statusOfLink(path) {
  const { hash } = new URL(unknot(['link', path, '--base-url', 'http://localhost/']).stdout);
  return (await show(fromPermalink(hash))).base.summary.status;
}

const withLibrary = () =>
  linked(
    {
      'live/main.tf': callOf('./m'),
      'live/s/main.tf': 'variable "x" {}\noutput "o" { value = 1 }',
      'lib/m/main.tf': PASSES_ON,
      'lib/s/main.tf': 'variable "x" {}\noutput "o" { value = var.x }',
      'lib/root/main.tf': callOf('../m'),
    },
    { 'live/m': '../lib/m', root: 'lib/root' },
  );

test.each(['live', 'root'])('a source with `../` starts from where a linked folder really is: %s', async (root) => {
  const path = join(withLibrary(), root);
  expect([reportOf(path).status, await statusOfLink(path)]).toEqual(['1 cycle', '1 cycle']);
});

test('a link that leads nowhere is a gap, in a permalink too', async () => {
  const folder = linked({ 'main.tf': PLAIN }, { 'shared.tf': 'nowhere.tf' });
  const { status, diagnostics } = reportOf(folder);
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining('shared.tf') }]);
  expect([status, await statusOfLink(folder)]).toEqual(['Cannot tell', 'Cannot tell']);
});

test('a root of which nothing can be read is a gap among all roots', () => {
  const folder = linked({ 'a/main.tf': PLAIN, 'b/main.tf': PLAIN, 'c/README': '' }, { 'c/main.tf': 'nowhere.tf' });
  expect(reportOf(folder, '--all-roots').status).toBe('Cannot tell');
});

test('a dropped file that the page cannot hold is a gap', async () => {
  const picked = await pick({ 'infra/main.tf': PLAIN, 'infra/odd\u0007.tf': 'locals {}' });
  expect((await show(picked)).base.summary.status).toBe('Cannot tell');
});
