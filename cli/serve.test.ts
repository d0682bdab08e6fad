import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveBuilt } from '../scripts/serve-built.js';
import { folderWith } from '../testing/command.js';
import { ringOf } from '../testing/source.js';

const CALL = 'module "m" { source = "../modules/x" }';
const REPOSITORY = {
  'repo/.git/HEAD': '',
  'repo/live/main.tf': `${CALL}\nmodule "far" { source = "../../outside" }`,
  'repo/live/terraform.tfstate': '{}',
  'repo/live/.env': 'TOKEN=1',
  'repo/modules/x/main.tf': 'locals {}',
  'repo/shared/providers.tf': 'provider "aws" {}',
  'repo/unrelated/main.tf': 'locals {}',
  'outside/main.tf': 'locals {}',
};

async function serve(source = REPOSITORY, path = 'repo/live', links = {}) {
  const folder = folderWith(source);
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(folder, link));
  const server = await serveBuilt([join(folder, path)]);
  onTestFinished(server.stop);
  const url = new URL(server.url);
  const ownHeaders = { origin: url.origin, authorization: `Bearer ${url.hash.split('=')[1]}` };
  return {
    url,
    ownHeaders,
    at: (file) => join(folder, file),
    text: (file) => readFileSync(join(folder, file), 'utf8'),
    json: async (route) => (await fetch(new URL(route, url))).json(),
    async save(edits, headers = ownHeaders) {
      const response = await fetch(new URL('save', url), { method: 'POST', headers, body: JSON.stringify(edits) });
      return `${response.status} ${await response.text()}`;
    },
  };
}

async function statusOf({ hostname, port }, path, headers) {
  const [response] = await once(get({ hostname, port, path, headers }), 'response');
  return response.resume().statusCode;
}

const pathsOf = ({ files }) => files.map(([path]) => path).sort();

describe('reading', () => {
  test('the app is on loopback, with its policy as a header, and only for its own Host', async () => {
    const { url } = await serve();
    expect(url.hostname).toBe('127.0.0.1');
    expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'none'");
    expect(await statusOf(url, '/workspace.json', { host: 'example.com' })).toBe(403);
    for (const path of ['/terraform.tfstate', '/.env', '/../node/unknot.cjs', '/%2e%2e/node/unknot.cjs'])
      expect(await statusOf(url, path)).toBe(404);
  });

  test('calls and links are followed inside the repository, and what is left out is named', async () => {
    const { json } = await serve(REPOSITORY, 'repo/live', {
      'repo/live/providers.tf': '../shared/providers.tf',
      'repo/live/state.tf': 'terraform.tfstate',
      'repo/live/far.tf': '../../outside/main.tf',
    });
    const workspace = await json('workspace.json');
    expect(pathsOf(workspace)).toEqual(['.unknot/files.txt', 'live/main.tf', 'live/providers.tf', 'modules/x/main.tf']);
    expect(workspace.folder).toBe('live');
    const { name, notServed } = await json('folder.json');
    expect(name).toBe('live');
    expect(notServed.map(({ path }) => path).sort()).toEqual(['../outside', 'live/far.tf', 'live/state.tf']);
  });

  test('outside a repository, nothing above PATH is served', async () => {
    const { json } = await serve({ 'live/main.tf': CALL, 'modules/x/main.tf': 'locals {}' }, 'live');
    expect(pathsOf(await json('workspace.json'))).toEqual(['main.tf']);
    expect((await json('folder.json')).notServed).toMatchObject([{ path: '../modules/x' }]);
  });

  test('it opens on the root with the worst problem', async () => {
    const { json } = await serve({ 'a/main.tf': 'locals {}', 'b/main.tf': 'locals {', 'c/main.tf': ringOf(2) }, '.');
    expect((await json('workspace.json')).root).toBe('c');
  });
});

test.each([
  ['a file of the root', 'repo/live/main.tf'],
  ['a new file', 'repo/live/more.tf'],
  ['a called module', 'repo/modules/x/main.tf'],
  ['the target of a link', 'repo/shared/providers.tf'],
])('a change to %s is announced', async (_, file) => {
  const { url, at } = await serve(REPOSITORY, 'repo/live', { 'repo/live/providers.tf': '../shared/providers.tf' });
  const events = (await fetch(new URL('changes', url))).body.pipeThrough(new TextDecoderStream()).getReader();
  await events.read();
  writeFileSync(at(file), 'locals { changed = true }');
  expect((await events.read()).value).toContain('data: changed');
  await events.cancel();
});

describe('saving', () => {
  const MODULE_EDIT = { path: 'modules/x/main.tf', before: 'locals {}', after: 'locals { a = 1 }' };

  test('writes served files, and new configuration beside them', async () => {
    const { save, text } = await serve();
    expect(await save([MODULE_EDIT, { path: 'live/workloads/main.tf', after: '# new' }])).toMatch(/^200/);
    expect([text('repo/modules/x/main.tf'), text('repo/live/workloads/main.tf')]).toEqual([MODULE_EDIT.after, '# new']);
  });

  test.each(['live/modules/net/main.tf', 'modules/net/main.tf', 'second/main.tf', 'live/second/move-state.sh'])(
    'a move may add %s',
    async (path) => {
      const { save, text } = await serve();
      expect(await save([{ path, after: '# new' }])).toMatch(/^200/);
      expect(text(`repo/${path}`)).toBe('# new');
    },
  );

  test('deletes served configuration that is as the page saw it', async () => {
    const { save, at } = await serve();
    const { path, before } = MODULE_EDIT;
    expect(await save([{ path, before: 'an older text' }])).toContain('has changed since it was read');
    expect(await save([{ path, before }])).toMatch(/^200/);
    expect(existsSync(at(`repo/${path}`))).toBe(false);
  });

  test("needs the page's own Origin and the secret", async () => {
    const { save, text, ownHeaders } = await serve();
    const { origin, authorization } = ownHeaders;
    for (const headers of [
      { origin },
      { authorization },
      { origin: 'http://example.com', authorization },
      { origin, authorization: `Bearer ${'0'.repeat(32)}` },
    ])
      expect(await save([MODULE_EDIT], headers)).toMatch(/^403/);
    expect(text('repo/modules/x/main.tf')).toBe('locals {}');
  });

  test('one edit that is refused stops them all', async () => {
    const { save, text, at } = await serve();
    mkdirSync(at('repo/live/.terraform'));
    symlinkSync('../../outside', at('repo/live/exit'));
    const refused = [
      [{ path: 'live/main.tf', before: 'an older text', after: '' }, 'has changed since it was read'],
      [{ path: 'live/main.tf', after: '' }, 'exists already'],
      [{ path: 'unrelated/main.tf', before: 'locals {}', after: '' }, 'is not served'],
      [{ path: 'unrelated/new.tf', after: '' }, 'not configuration beside'],
      [{ path: 'live/.env', before: 'TOKEN=1', after: '' }, 'is not served'],
      [{ path: 'unrelated/main.tf', before: 'locals {}' }, 'is not served'],
      [{ path: 'live/terraform.tfvars', before: '' }, 'is not deleted'],
      [{ path: '.git/hooks/move-state.sh', after: '' }, 'not configuration beside'],
      [{ path: 'live/exit/new/main.tf', after: '' }, 'is outside'],
      [{ path: 'live/run.sh', after: '' }, 'not configuration beside'],
      [{ path: 'live/.terraform/new.tf', after: '' }, 'downloaded'],
      [{ path: 'live/exit/new.tf', after: '' }, 'not configuration beside'],
      [{ path: '../outside/new.tf', after: '' }, 'does not hold a list of edits'],
    ];
    for (const [edit, reason] of refused) expect(await save([MODULE_EDIT, edit])).toContain(reason);
    chmodSync(at('repo/modules/x/main.tf'), 0o444);
    expect(await save([MODULE_EDIT])).toContain('is read-only');
    expect([text('repo/modules/x/main.tf'), existsSync(at('outside/new.tf'))]).toEqual(['locals {}', false]);
  });
});
