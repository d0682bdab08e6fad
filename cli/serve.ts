import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import open from 'open';
import sirv from 'sirv';
import { toSavedText } from '../analysis/sharing/index.js';
import { InputError } from '../parser/index.js';
import { CONTENT_SECURITY_POLICY } from './content-security-policy.js';
import { snapshotOf } from './snapshot.js';
import { readWorkspace } from './workspace.js';

/** A fixed port keeps the origin, and with it the draft, from one run to the next. */
const USUAL_PORT = 4680;
const LOOPBACK = '127.0.0.1';

function handler(path: string | undefined): RequestListener {
  const app = sirv(fileURLToPath(new URL('../web', import.meta.url)), { etag: true });
  return (request, response) => {
    response.setHeader('Content-Security-Policy', `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    const answer = (status: number, type: string, body: string): void =>
      void response
        .writeHead(status, { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' })
        .end(body);
    // Another site can point its own name at this address, but cannot send this Host.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(request.headers.host ?? ''))
      return answer(403, 'text/plain', 'Open this server as localhost.');
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return answer(405, 'text/plain', 'This server only serves files.');
    if (request.url !== '/workspace.json' || path === undefined) return app(request, response);
    try {
      answer(200, 'application/json', workspaceText(path));
    } catch (error) {
      answer(422, 'text/plain', error instanceof Error ? error.message : 'PATH cannot be read.');
    }
  };
}

/** Read on each request, so that a reload shows what is on disk. */
function workspaceText(path: string): string {
  const workspace = readWorkspace(path, 'inside');
  return toSavedText(
    snapshotOf(workspace.isFolder ? workspace : { ...workspace, files: new Map([...workspace.files].slice(0, 1)) }),
  );
}

async function listen(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw error;
  }
}

export async function serve(path: string | undefined, flags: { port?: number; open: boolean }): Promise<void> {
  if (path === '-') throw new InputError('The app cannot load standard input. Use `unknot check -`, or give a file.');
  if (path !== undefined) workspaceText(path);
  const server = createServer(handler(path));
  const isListening =
    (await listen(server, flags.port ?? USUAL_PORT)) || (flags.port === undefined && (await listen(server, 0)));
  if (!isListening) throw new InputError(`Port ${flags.port ?? 0} is in use. Choose another with --port.`);
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${path === undefined ? '' : '#workspace'}`;
  console.log(`Unknot is at ${url}\nPress Ctrl+C to stop.`);
  if (flags.open)
    await open(url).then(
      (browser) => browser.on('error', () => undefined),
      () => console.error('No browser could be opened. Open the address yourself.'),
    );
}
