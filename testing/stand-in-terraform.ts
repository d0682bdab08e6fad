// A program that does what `terraform get` does, with modules from a table instead of a network.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from './command.js';

// It needs nothing on PATH. The errors are worded as Terraform 1.15 words them.
const PROGRAM = String.raw`#!${process.execPath}
const { appendFileSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');

function fail(summary, detail) {
  console.error('\nError: ' + summary + '\n\n  on main.tf line 1:\n   1: module "' + name + '" {\n\n' + detail);
  process.exit(1);
}

const call = readFileSync('main.tf', 'utf8');
const name = /module "(.*?)"/.exec(call)[1];
const source = /source\s*= "(.*)"/.exec(call)[1];
const version = /version\s*= "(.*)"/.exec(call)?.[1];
const asked = version ? source + ' ' + version : source;
appendFileSync(__dirname + '/asked.txt', asked + '\n');
if (process.argv[2] !== 'get') fail('Unexpected command', process.argv[2]);

const text = JSON.parse(readFileSync(__dirname + '/modules.json', 'utf8'))[asked];
const folder = '.terraform/modules/' + name;
mkdirSync(folder, { recursive: true });
if (!text) fail('Failed to download module', 'Could not download "' + source + '":\nrepository not found');
writeFileSync(folder + '/main.tf', text);

for (const [, variable] of text.matchAll(/variable "(.*)" \{\}/g)) {
  if (new RegExp('^\\s*' + variable + '\\s*=', 'm').test(call)) continue;
  fail('Missing required argument', 'The argument "' + variable + '" is required, but no definition was found.');
}
const root = { Key: '', Source: '', Dir: '.' };
const installed = { Key: name, Source: source, Version: version, Dir: folder };
writeFileSync('.terraform/modules/modules.json', JSON.stringify({ Modules: [root, installed] }));
`;

/** `modules` maps `SOURCE` or `SOURCE VERSION` to a module's text. `asked` lists what the program was asked for. */
export function standInTerraform(modules, name = 'terraform') {
  const bin = folderWith({ 'modules.json': JSON.stringify(modules), 'asked.txt': '', 'package.json': '{}' });
  writeFileSync(join(bin, name), PROGRAM, { mode: 0o755 });
  const asked = () => readFileSync(join(bin, 'asked.txt'), 'utf8').split('\n').filter(Boolean);
  return { bin, asked };
}
