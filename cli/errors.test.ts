import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, unknot } from '../testing/command.js';
import { API_IS_OFF, errorOn, errorText, KEY_RING } from '../testing/errors.js';

const REFUSED = errorOn('google_kms_key_ring.records[0]', API_IS_OFF);

function beside(source, text) {
  const cwd = folderWith({ 'main.tf': source, 'error.txt': `Log:\n${text}` });
  return { cwd, run: (command, ...flags) => unknot([command, '.', '--error', 'error.txt', ...flags], { cwd }) };
}

test('the error comes first, with its finding and fix, even where that is only a note', () => {
  const { stdout, status } = beside(KEY_RING, REFUSED).run('check', '--scenario', 'steady');
  expect(status).toBe(1);
  expect(stdout.split('\n')[2]).toBe('Error: A service was not enabled yet');
  expect(stdout.match(/missing-order/g)).toHaveLength(1);
  expect(stdout).toContain('--fix add-depends-on');
});

test('an error that is not about order is one line', () => {
  const { stdout, status } = beside('locals {}\n', errorText('Error acquiring the state lock')).run('check');
  expect(status).toBe(1);
  expect(stdout.trim().split('\n').slice(2)).toEqual([expect.stringContaining('about order')]);
});

test('fix applies what explains the error', () => {
  const { cwd, run } = beside(KEY_RING, REFUSED);
  expect(run('fix', '--write').status).toBe(0);
  expect(readFileSync(join(cwd, 'main.tf'), 'utf8')).toContain('depends_on = [google_project_service.kms]');
});

test('fix names a suspect, and leaves it', () => {
  const source = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}\n';
  const log = `terraform_data.a: Creating...\nterraform_data.b: Creating...\nterraform_data.a: Creation complete after 3s\n`;
  const { run } = beside(source, log + errorOn('terraform_data.b', 'local-exec provisioner error'));
  const { stdout, stderr, status } = run('fix');
  expect([stdout, status]).toEqual(['', 1]);
  const [, id] = /\[--fix (\S+)\]/.exec(stderr);
  expect(run('fix', '--fix', id, '--write').status).toBe(0);
  expect(run('check')).toMatchObject({ status: 1, stdout: expect.stringContaining('May be mended:') });
});
