import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveBuilt } from '../scripts/serve-built.js';
import { folderWith } from '../testing/command.js';

async function serve() {
  const folder = folderWith({
    'root/main.tf': 'module "m" { source = "../outside" }',
    'root/terraform.tfstate': '{}',
    'root/.env': 'TOKEN=1',
    'outside/main.tf': 'locals {}',
  });
  symlinkSync('../outside/main.tf', join(folder, 'root/linked.tf'));
  const server = await serveBuilt([join(folder, 'root')]);
  onTestFinished(server.stop);
  return new URL(server.url);
}

async function statusOf({ hostname, port }, path, headers) {
  const [response] = await once(get({ hostname, port, path, headers }), 'response');
  return response.resume().statusCode;
}

test('serves the app on loopback, with its policy as a header', async () => {
  const url = await serve();
  expect(url.hostname).toBe('127.0.0.1');
  expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'none'");
});

test('serves only the configuration files under PATH', async () => {
  const url = await serve();
  const { files } = await (await fetch(new URL('workspace.json', url))).json();
  expect(files.map(([path]) => path)).toEqual(['main.tf']);
  for (const path of ['/terraform.tfstate', '/.env', '/../node/unknot.js', '/%2e%2e/node/unknot.js'])
    expect(await statusOf(url, path)).toBe(404);
});

test('refuses another Host', async () => {
  expect(await statusOf(await serve(), '/workspace.json', { host: 'example.com' })).toBe(403);
});
